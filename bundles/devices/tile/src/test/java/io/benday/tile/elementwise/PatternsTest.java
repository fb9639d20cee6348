package io.benday.tile.elementwise;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tile.Indices;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PatternsTest {
  private static List<Pattern> of(String letters) {
    Indices.Builder ids = new Indices.Builder();
    letters.chars().forEach(ids::add);
    return Patterns.of(ids.build(), 0);
  }

  @Test
  void aRepeatedSequenceOfRunsIsOnePattern() {
    assertThat(of("aabbccaabbcc")).containsExactly(new Pattern(0, 2, 3, 2));
    assertThat(of("cabcab")).containsExactly(new Pattern(0, 1, 3, 2));
    assertThat(of("aaaa")).containsExactly(new Pattern(0, 4, 1, 1));
  }

  @Test
  void anotherRunLengthStartsAPattern() {
    assertThat(of("abbbcccd"))
        .containsExactly(new Pattern(0, 1, 1, 1), new Pattern(1, 3, 2, 1), new Pattern(7, 1, 1, 1));
  }

  @Test
  void anUnfinishedRepeatIsAPatternOfItsOwn() {
    assertThat(of("abcabcab")).containsExactly(new Pattern(0, 1, 3, 2), new Pattern(6, 1, 2, 1));
    assertThat(of("abcabxy"))
        .containsExactly(new Pattern(0, 1, 3, 1), new Pattern(3, 1, 2, 1), new Pattern(5, 1, 2, 1));
  }

  /** Stepping through these elements one by one would never end. */
  @Test
  void longProgressionsAreTakenWhole() {
    long length = 1L << 50;
    Indices twice = new Indices.Builder().add(7, length, 2).add(7, length, 2).build();

    assertThat(Patterns.of(twice, 5)).containsExactly(new Pattern(5, 1, length, 2));
  }

  @Property(tries = 500, seed = "9")
  void patternsSpellTheIdsOut(@ForAll long seed) {
    Random random = new Random(seed);
    Indices.Builder builder = new Indices.Builder();
    for (int run = random.nextInt(12); run >= 0; run--) {
      builder.add(random.nextInt(3), 1 + random.nextInt(4), random.nextInt(-1, 3));
    }
    long[] ids = builder.build().toArray();

    long next = 0;
    for (Pattern pattern : Patterns.of(builder.build(), 0)) {
      assertThat(pattern.start()).isEqualTo(next);
      for (long i = 0; i < pattern.size(); i++, next++) {
        long model = pattern.start() + i / pattern.inner() % pattern.length() * pattern.inner();
        assertThat(ids[(int) next]).isEqualTo(ids[(int) model]);
      }
    }
    assertThat(next).isEqualTo(ids.length);
  }
}
