package io.benday.examples.fashionmnist;

import io.benday.data.Dataset;
import io.benday.data.TensorFiles;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Zalando Research's pictures of clothes, as two data sets of an image and a label a row. */
record FashionMnist(Dataset training, Dataset test) {
  static final String LABEL = "label";
  static final Path DEBIAN_FOLDER = Path.of("/usr/share/datasets/fashion-mnist");

  static FashionMnist open(Path folder) {
    return new FashionMnist(part(folder, "train"), part(folder, "t10k"));
  }

  private static Dataset part(Path folder, String prefix) {
    Tensor images = read(folder, prefix + "-images-idx3-ubyte");
    Tensor labels = read(folder, prefix + "-labels-idx1-ubyte");
    return Dataset.of(Map.of(ConvNet.IMAGE, images, LABEL, labels)).convert(LABEL, DataType.INT64);
  }

  private static Tensor read(Path folder, String name) {
    Path unpacked = folder.resolve(name);
    Path file = Files.exists(unpacked) ? unpacked : folder.resolve(name + ".gz");
    if (!Files.exists(file)) {
      throw new InvalidInputException(
          """
          %s is missing. On Debian or Ubuntu, run: sudo apt-get install dataset-fashion-mnist
          Elsewhere, put the four .gz files from https://github.com/zalandoresearch/fashion-mnist
          in a folder, and give that folder as the first argument.\
          """
              .formatted(file));
    }
    return TensorFiles.readOne(file);
  }
}
