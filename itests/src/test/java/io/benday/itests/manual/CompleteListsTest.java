package io.benday.itests.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Checkout;
import io.benday.pass.Pattern;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual's lists of passes and options to what is installed. */
class CompleteListsTest {
  @Test
  void everyPassHasARow() throws IOException {
    Registry registry = Benday.onClassPath().registry();
    List<String> passes =
        Stream.concat(registry.all(Pattern.class).stream(), registry.all(Transform.class).stream())
            .map(Extension::name)
            .toList();

    assertThat(namesOfRows("compiler/passes.md")).containsExactlyInAnyOrderElementsOf(passes);
  }

  @Test
  void everyOptionHasARow() throws IOException {
    Model model = Model.of(GraphText.parse("input x: float32[1]\ny = Relu(x)\noutput y"));
    SessionOptions unknown = SessionOptions.defaults().with("unknown", "1");
    String refusal = catchThrowable(() -> InferenceSession.open(model, unknown)).getMessage();
    String[] known = refusal.replaceFirst(".*the known ones are ", "").split(", ", -1);

    assertThat(namesOfRows("options.md")).containsExactlyInAnyOrder(known);
  }

  /** Returns the names in the first column of a page's tables, where that starts with code. */
  private static List<String> namesOfRows(String page) throws IOException {
    return Files.readAllLines(Checkout.root().resolve("docs").resolve(page)).stream()
        .filter(line -> line.startsWith("| `"))
        .flatMap(row -> Stream.of(row.substring(3, row.indexOf("` |")).split("`, `", -1)))
        .toList();
  }
}
