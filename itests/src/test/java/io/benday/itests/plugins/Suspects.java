package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.benday.error.BendayException;
import io.benday.plugin.Extension;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Third parties' bundles on the class path, and the check that an error blames the right one. */
final class Suspects {
  static final Registry BUILT_IN = Benday.onClassPath().registry();

  private Suspects() {}

  /** Returns Benday's own extensions, and these, by the last word of their bundles' names. */
  static Registry with(Map<String, List<? extends Extension>> bundles) {
    List<Registry.Entry> entries = new ArrayList<>(BUILT_IN.entries());
    bundles.forEach(
        (name, extensions) -> {
          Origin origin = new Origin("com.example." + name, "1.2.3");
          extensions.forEach(each -> entries.add(new Registry.Entry(each, origin, 1)));
        });
    return Registry.of(entries);
  }

  /** Checks that the work fails with a typed error which names that bundle and no other. */
  static BendayException blames(String name, ThrowingCallable work) {
    Throwable thrown = catchThrowable(work);
    assertThat(thrown)
        .isInstanceOf(BendayException.class)
        .hasMessageContaining("of bundle com.example." + name + " 1.2.3")
        .message()
        .containsOnlyOnce("of bundle");
    BendayException error = (BendayException) thrown;
    assertThat(error.bundle()).contains("com.example." + name);
    return error;
  }
}
