package io.benday.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiCheckTest {
  private static final String TWO_METHODS =
      "public final class Door { public void open() {} public void shut() {} }";
  private static final String ONE_METHOD = "public final class Door { public void open() {} }";

  @TempDir Path folder;

  /** Makes a checkout of one module, with one compiled package that holds the type Door. */
  private Path checkout(String packageName, String version, String door) throws IOException {
    Path checkout = Files.createTempDirectory(folder, "checkout");
    Files.createFile(checkout.resolve("pom.xml"));
    add(checkout, packageName, version, door);
    return checkout;
  }

  private void add(Path checkout, String packageName, String version, String door)
      throws IOException {
    String header = "package " + packageName + "; import org.osgi.annotation.versioning.*;";
    String mark = version.isEmpty() ? "@Deprecated" : "@Version(\"" + version + "\")";
    Path info = Files.writeString(checkout.resolve("package-info.java"), mark + " " + header);
    Path type = Files.writeString(checkout.resolve("Door.java"), header + door);
    String[] arguments = {"-d", checkout + "/target/classes", info.toString(), type.toString()};
    assertThat(ToolProvider.findFirst("javac").get().run(System.out, System.err, arguments))
        .isZero();
  }

  private List<String> faults(String before, String version, String after) throws Exception {
    return ApiCheck.faults(checkout("house", "1.0.0", before), checkout("house", version, after));
  }

  @Test
  void catchesARemovedMethodUnderAnyVersion() throws Exception {
    for (String version : List.of("1.0.0", "1.1.0", "2.0.0")) {
      assertThat(faults(TWO_METHODS, version, ONE_METHOD))
          .containsExactly("class house.Door, method shut(): removed");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class Door { public int size() { return 0; } } | class Door { public long size() { return 0; } } | size()
          class Door { public void open() {} }           | class Door { void open() {} }                   | open()
          class Door {}                                  | final class Door {}                             | final
          record Door(int width) {}                      | record Door(int width, int height) {}           | <init>(int)
          enum Door { OPEN, SHUT }                       | enum Door { OPEN }                              | SHUT
          @ConsumerType interface Door {}                | @ConsumerType interface Door { void open(); }   | open()
          """)
  void catchesOtherBreaks(String before, String after, String cause) throws Exception {
    assertThat(faults("public " + before, "1.1.0", "public " + after))
        .anyMatch(fault -> fault.contains("house.Door") && fault.contains(cause));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          final class Door {}             | final class Door { public void open() {} }
          @ProviderType interface Door {} | @ProviderType interface Door { void open(); }
          @ConsumerType interface Door {} | @ConsumerType interface Door { default void open() {} }
          """)
  void anAdditionNeedsANewMinorVersion(String before, String after) throws Exception {
    assertThat(faults("public " + before, "1.0.0", "public " + after))
        .containsExactly("house has changed, so its @Version must be 1.1.0 or more");
    assertThat(faults("public " + before, "1.1.0", "public " + after)).isEmpty();
  }

  @Test
  void refusesAVersionThatPluginsWouldNotImport() throws Exception {
    assertThat(faults(ONE_METHOD, "2.0.0", ONE_METHOD))
        .singleElement()
        .asString()
        .contains("major");
  }

  @Test
  void catchesAPackageThatLeavesTheApiAndAcceptsOneThatJoins() throws Exception {
    Path one = checkout("house", "1.0.0", ONE_METHOD);
    Path two = checkout("house", "1.0.0", ONE_METHOD);
    add(two, "shed", "1.0.0", ONE_METHOD);

    assertThat(ApiCheck.faults(two, one)).containsExactly("package shed: removed");
    assertThat(ApiCheck.faults(one, two)).isEmpty();
  }

  @Test
  void letsInternalAndUnversionedPackagesChange() throws Exception {
    Path before = checkout("house", "1.0.0", ONE_METHOD);
    add(before, "io.benday.internal.shed", "0.1.0", TWO_METHODS);
    add(before, "cellar", "", TWO_METHODS);
    Path after = checkout("house", "1.0.0", ONE_METHOD);
    add(after, "io.benday.internal.shed", "0.1.0", ONE_METHOD);
    add(after, "cellar", "", ONE_METHOD);

    assertThat(ApiCheck.faults(before, after)).isEmpty();
  }

  @Test
  void doesNotPassOnACheckoutThatWasNotCompiled() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path compiled = checkout("house", "1.0.0", ONE_METHOD);

    assertThatThrownBy(() -> ApiCheck.faults(empty, compiled)).hasMessageContaining("no compiled");
  }
}
