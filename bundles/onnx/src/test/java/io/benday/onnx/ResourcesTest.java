package io.benday.onnx;

import static io.benday.onnx.Samples.floats;
import static io.benday.onnx.Samples.graph;
import static io.benday.onnx.Samples.model;
import static io.benday.onnx.Samples.peer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Model;
import io.benday.onnx.wire.Wire;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourcesTest {
  @TempDir Path folder;

  @Test
  void readsExternalDataBesideAResourceInAFolderAndInAJar() throws IOException {
    assertHasWeights(Onnx.readResource(ResourcesTest.class, "/peer/external.onnx"));
    assertHasWeights(
        fromJar(
            Map.of(
                "models/m.onnx", Files.readAllBytes(peer("external.onnx")),
                "models/external.bin", Files.readAllBytes(peer("external.bin")))));
  }

  @ParameterizedTest
  @CsvSource({
    "gone.bin, add it as resource /models/gone.bin",
    "../other.bin, outside the model's folder",
    "a/../../other.bin, outside the model's folder",
    "/other.bin, outside the model's folder"
  })
  void refusesDataThatIsNotBesideIt(String location, String cause) {
    Wire.Tensor.Builder tensor =
        floats("w", 2)
            .setExternal(true)
            .addExternalPlace(TensorWriter.property("location", location));
    byte[] model = model(graph("", "w").addInitializers(tensor)).build().toByteArray();
    assertThatThrownBy(() -> fromJar(Map.of("models/m.onnx", model, "other.bin", new byte[8])))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("resource /models/m.onnx", cause);
  }

  @Test
  void saysWhereItLookedForAMissingResource() {
    assertThatThrownBy(() -> Onnx.readResource(ResourcesTest.class, "peer/dense.onnx"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("peer/dense.onnx", "package 'io.benday.onnx'", "starts with /");
  }

  private Model fromJar(Map<String, byte[]> entries) throws IOException {
    Path jar = folder.resolve("models.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL(), location()}, null)) {
      return Onnx.readResource(loader.loadClass(Owner.class.getName()), "/models/m.onnx");
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  private static URL location() {
    return Owner.class.getProtectionDomain().getCodeSource().getLocation();
  }

  private static void assertHasWeights(Model model) {
    assertThat(model.graph().value("w").constant().orElseThrow().getDouble(5)).isEqualTo(5);
  }

  /** Loaded again with the jar, to stand for a class of the application. */
  interface Owner {}
}
