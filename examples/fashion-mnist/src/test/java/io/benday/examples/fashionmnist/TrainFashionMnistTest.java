package io.benday.examples.fashionmnist;

import static io.benday.examples.fashionmnist.ConvNet.CLASSES;
import static io.benday.examples.fashionmnist.ConvNet.SIDE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.data.TensorFiles;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainFashionMnistTest {
  private final Random random = new Random(1);

  @TempDir Path folder;

  @Test
  void learnsToTellStripesApart() {
    writeStripes("train", 200, ".gz");
    writeStripes("t10k", 70, "");
    FashionMnist data = FashionMnist.open(folder);
    Path file = folder.resolve("model.onnx");

    TrainFashionMnist.train(data.training(), 0, file);
    assertThat(TrainFashionMnist.accuracy(file, data.test())).isLessThan(0.5);
    TrainFashionMnist.train(data.training(), 4, file);
    assertThat(TrainFashionMnist.accuracy(file, data.test())).isGreaterThan(0.95);
  }

  @Test
  void saysHowToGetTheData() {
    assertThatThrownBy(() -> FashionMnist.open(folder))
        .hasMessageContainingAll("train-images-idx3-ubyte.gz", "install dataset-fashion-mnist");
  }

  /** Each image is noise with one bright stripe, whose height gives the label. */
  private void writeStripes(String prefix, int count, String suffix) {
    Tensor images = Tensor.zeros(TensorType.of(DataType.UINT8, count, SIDE, SIDE));
    Tensor labels = Tensor.zeros(TensorType.of(DataType.UINT8, count));
    for (int row = 0; row < count; row++) {
      int label = random.nextInt(CLASSES);
      labels.setLong(row, label);
      Tensor image = images.rows(row, row + 1);
      for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        image.setLong(pixel, pixel / SIDE / 2 == label + 2 ? 255 : random.nextInt(64));
      }
    }
    TensorFiles.write(Map.of("", images), folder.resolve(prefix + "-images-idx3-ubyte" + suffix));
    TensorFiles.write(Map.of("", labels), folder.resolve(prefix + "-labels-idx1-ubyte" + suffix));
  }
}
