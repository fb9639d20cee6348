package io.benday.itests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import io.benday.itests.ManualPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles all Java in the manual. CONTRIBUTING.md says how to write a sample. */
class SamplesTest {
  @Test
  void everySampleCompiles() throws IOException {
    assertThat(faultsIn(ManualPage.all())).isEmpty();
  }

  @Test
  void aSampleThatIsWrongOrEscapesTheCompilerIsNamedByItsLine(@TempDir Path folder)
      throws IOException {
    String page =
        """
        <!-- given InferenceSession session; -->
        ```java
        session.close();
        session.noSuchMethod();
        ```

        - In a list, and with nothing given:

          ~~~java
          session.close();
          ~~~

        <!-- from notes.txt -->
        ```java
        anything
        ```

        ```java
        import java.util.List;

        Tensor lacksItsImport;

        void main() {}
        ```
        """;
    Path file = Files.writeString(folder.resolve("page.md"), page);

    assertThat(faultsIn(List.of(ManualPage.read(file))))
        .map(fault -> fault.replaceFirst("(?s).*page.md:(\\d+): .*", "$1"))
        .containsExactlyInAnyOrder("4", "10", "14", "21");
  }

  /** An excerpt is compiled where it comes from, and {@link ExcerptsTest} holds it to that. */
  private static List<String> faultsIn(List<ManualPage> pages) throws IOException {
    List<String> faults = new ArrayList<>();
    List<Sample> samples = new ArrayList<>();
    for (ManualPage page : pages) {
      for (ManualPage.Block block : page.blocks("java")) {
        if (block.source().isEmpty()) {
          samples.add(new Sample(samples.size(), page.toString(), block));
        } else if (!block.source().get().matches(".+/src/(main|test)/java/.+\\.java")) {
          faults.add(page + ":" + block.line() + ": the build does not compile its source");
        }
      }
    }
    faults.addAll(compile(samples));
    return faults;
  }

  private static List<String> compile(List<Sample> samples) throws IOException {
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> flags = List.of("-proc:none", "-Xlint:deprecation");
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler().getTask(null, null, found, flags, null, samples);
    task.analyze();
    return found.getDiagnostics().stream()
        .filter(it -> it.getKind() == Diagnostic.Kind.ERROR || it.getSource() instanceof Sample)
        .map(SamplesTest::describe)
        .toList();
  }

  private static String describe(Diagnostic<? extends JavaFileObject> fault) {
    return fault.getSource() instanceof Sample sample
        ? sample.place(fault.getLineNumber()) + ": " + fault.getMessage(Locale.ROOT)
        : fault.toString();
  }
}
