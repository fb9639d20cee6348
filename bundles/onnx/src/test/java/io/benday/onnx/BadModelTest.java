package io.benday.onnx;

import static io.benday.onnx.Samples.branch;
import static io.benday.onnx.Samples.floats;
import static io.benday.onnx.Samples.graph;
import static io.benday.onnx.Samples.model;
import static io.benday.onnx.Samples.node;
import static io.benday.onnx.Samples.peer;
import static io.benday.onnx.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.ByteString;
import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Model;
import io.benday.onnx.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadModelTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "'', is empty",
    "'once upon a time', not an ONNX model",
    "'<!DOCTYPE html>', web page",
    "'version https://git-lfs.github.com/spec/v1', git lfs pull"
  })
  void saysWhatAFileIsInstead(String content, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("m.onnx"), content);
    assertThatThrownBy(() -> Onnx.read(file))
        .isInstanceOf(BendayException.class)
        .hasMessageContainingAll("m.onnx", cause);
  }

  @Test
  void namesAMissingFileAndAFolder() {
    assertThatThrownBy(() -> Onnx.read(folder.resolve("gone.onnx")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("gone.onnx", "no such file");
    assertThatThrownBy(() -> Onnx.read(folder)).hasMessageContaining("is a folder");
  }

  @Test
  void noticesEveryCutInAFileOfOurs() {
    byte[] whole = Onnx.toBytes(Onnx.read(peer("dense.onnx")));
    for (int length = 1; length < whole.length; length++) {
      assertTruncated(Arrays.copyOf(whole, length));
    }
  }

  @Test
  void noticesEveryCutInAnothersFileButTheOneThatDropsOnlyMetadata() throws IOException {
    byte[] whole = Files.readAllBytes(peer("dense.onnx"));
    int withoutMetadata = Wire.Model.parseFrom(whole).getMetadata(0).getSerializedSize() + 2;
    for (int length = 1; length < whole.length; length++) {
      if (length != whole.length - withoutMetadata) {
        assertTruncated(Arrays.copyOf(whole, length));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"dense.onnx", "lists.onnx"})
  void damageGivesAModelOrATypedError(String file) throws IOException {
    byte[] whole = Files.readAllBytes(peer(file));
    Random random = new Random(1);
    for (int trial = 0; trial < 3000; trial++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      Throwable failure = catchThrowable(() -> Onnx.read(damaged));
      if (failure != null) {
        assertThat(failure).isInstanceOf(BendayException.class);
      }
    }
  }

  @Test
  void namesFaultsInTheGraph() {
    assertInvalid(graph("x", "y", node("y", "Add", "x,z")), "Add node", "'z' is not defined");
    assertInvalid(graph("x", "y"), "output 'y' is not defined");
    assertInvalid(graph("", "a", node("a", "Neg", "b"), node("b", "Abs", "a")), "cycle", "Abs");
    assertInvalid(graph("x", "x", node("x", "Neg", "x")), "'x' is defined twice");
    assertInvalid(graph("c", "y", branch("y", graph("", "q"), graph("", "c"))), "'q' is not");
    assertInvalid(graph("x", "y", node("y", "Cube", "x").setDomain("my")), "no opset of domain my");
  }

  @Test
  void refusesAShapeThatExceedsItsDataBeforeAllocating() {
    Wire.Tensor.Builder huge = floats("w", 2_000_000_000L);
    assertInvalid(graph("", "w").addInitializers(huge), "'w'", "data has 0");
    huge.setRawData(ByteString.copyFrom(new byte[4]));
    assertInvalid(graph("", "w").addInitializers(huge), "'w'", "8000000000 bytes");
  }

  @Test
  void saysWhatItCannotRepresent() {
    assertThatThrownBy(
            () -> read(graph("", "w").addInitializers(floats("w", 0).setElementType(14))))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContainingAll("'w'", "complex numbers");
  }

  @ParameterizedTest
  @CsvSource({
    "gone.bin, 0, is missing",
    "data.bin, 4, is truncated",
    "data.bin, -4, not a number of bytes",
    "../other.bin, 0, outside the model's folder",
    "link.bin, 0, outside the model's folder"
  })
  void refusesBadExternalData(String location, String offset, String cause) throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    Files.write(home.resolve("data.bin"), new byte[8]);
    Path other = Files.write(folder.resolve("other.bin"), new byte[8]);
    Files.createSymbolicLink(home.resolve("link.bin"), other);
    Wire.Tensor.Builder tensor = floats("w", 2).setExternal(true);
    Map.of("location", location, "offset", offset)
        .forEach((key, value) -> tensor.addExternalPlace(TensorWriter.property(key, value)));
    byte[] model = model(graph("", "w").addInitializers(tensor)).build().toByteArray();
    Path file = Files.write(home.resolve("m.onnx"), model);

    assertThatThrownBy(() -> Onnx.read(file))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("m.onnx", "'w'", cause);
  }

  @Test
  void followsExternalDataThatIsLinkedLikeItsModel() throws IOException {
    Path links = Files.createDirectory(folder.resolve("links"));
    for (String name : new String[] {"external.onnx", "external.bin"}) {
      Files.createSymbolicLink(links.resolve(name), Files.copy(peer(name), folder.resolve(name)));
    }
    Model model = Onnx.read(links.resolve("external.onnx"));
    assertThat(model.graph().value("w").constant().orElseThrow().getDouble(5)).isEqualTo(5);
  }

  @Test
  void needsAPathForExternalData() {
    assertThatThrownBy(() -> Onnx.read(Files.readAllBytes(peer("external.onnx"))))
        .hasMessageContainingAll("external.bin", "from its path");
  }

  private static void assertTruncated(byte[] cut) {
    assertThatThrownBy(() -> Onnx.read(cut), "cut at %d", cut.length)
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining("truncated");
  }

  private static void assertInvalid(Wire.Graph.Builder graph, String... fragments) {
    assertThatThrownBy(() -> read(graph))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll(fragments);
  }
}
