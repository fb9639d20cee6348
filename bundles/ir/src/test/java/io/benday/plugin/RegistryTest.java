package io.benday.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RegistryTest {
  private record Named(String name, String tag) implements Extension {}

  private static Registry.Entry entry(String name, String bundle, int ranking) {
    return new Registry.Entry(new Named(name, bundle), new Origin(bundle, "1.0.0"), ranking);
  }

  private static final List<Registry.Entry> ENTRIES =
      List.of(entry("y", "b", 0), entry("y", "a", 0), entry("x", "c", 0), entry("x", "d", 5));

  @Test
  void rankingWinsAndThenTheBundlesNameWhateverTheOrderOfArrival() {
    for (List<Registry.Entry> entries : List.of(ENTRIES, ENTRIES.reversed())) {
      assertThat(Registry.of(entries).winners(Named.class))
          .containsExactly(new Named("x", "d"), new Named("y", "a"));
    }
  }

  @Test
  void anAddedExtensionWinsInTheNewRegistryAlone() {
    Registry registry = Registry.of(ENTRIES);
    Named mine = new Named("x", "mine");
    assertThat(registry.with(mine).find(Named.class, "x")).contains(mine);
    assertThat(registry.describe(registry.find(Named.class, "x").orElseThrow()))
        .isEqualTo("x of bundle d 1.0.0");
  }
}
