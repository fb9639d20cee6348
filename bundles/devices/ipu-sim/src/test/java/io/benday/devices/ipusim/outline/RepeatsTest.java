package io.benday.devices.ipusim.outline;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.devices.ipusim.outline.Repeats.Repeat;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class RepeatsTest {
  private static List<Repeat> in(String text) {
    return Repeats.in(text.chars().toArray());
  }

  @Test
  void aStackIsCutIntoItsLayersAndNotIntoHalves() {
    assertThat(in("x" + "abac".repeat(6) + "y"))
        .containsExactly(new Repeat(4, List.of(1, 5, 9, 13, 17, 21)));
  }

  @Test
  void findsSeveralKindsWithOtherSymbolsBetween() {
    assertThat(in("abc-de+abc*de/abc"))
        .containsExactly(new Repeat(3, List.of(0, 7, 14)), new Repeat(2, List.of(4, 11)));
  }

  @Test
  void findsNothingWhereNothingRepeats() {
    assertThat(in("abc")).isEmpty();
    assertThat(in("")).isEmpty();
  }

  @Test
  void aLongTextOfOneSymbolIsOneRepeat() {
    assertThat(in("a".repeat(20_000)))
        .singleElement()
        .satisfies(repeat -> assertThat(repeat.starts()).hasSize(20_000));
  }

  @Property(seed = "5", tries = 300)
  void placesHoldEqualRunsAndNeverOverlap(
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(min = 4, max = 60) String text) {
    BitSet taken = new BitSet();
    assertThat(in(text)).isNotEmpty();
    for (Repeat repeat : in(text)) {
      int first = repeat.starts().getFirst();
      assertThat(repeat.starts()).hasSizeGreaterThan(1);
      for (int start : repeat.starts()) {
        assertThat(text.substring(start))
            .startsWith(text.substring(first, first + repeat.length()));
        assertThat(taken.get(start, start + repeat.length()).isEmpty()).isTrue();
        taken.set(start, start + repeat.length());
      }
    }
  }
}
