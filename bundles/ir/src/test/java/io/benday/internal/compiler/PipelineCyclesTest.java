package io.benday.internal.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PipelineCyclesTest {
  @Test
  void fillsRunsAndFlushes() {
    PipelineCycles cycles = new PipelineCycles(7, 100);
    assertThat(List.of(cycles.fillCount(), cycles.mainCount(), cycles.count()))
        .containsExactly(6, 94, 106);
    assertThat(cycles.microBatch(5, 6)).isEmpty();
    assertThat(cycles.microBatch(6, 6)).hasValue(0);
    assertThat(cycles.microBatch(100, 0)).isEmpty();
    assertThat(cycles.microBatch(105, 6)).hasValue(99);
  }

  @Test
  void aShortRunHasNoMainCycle() {
    PipelineCycles cycles = new PipelineCycles(5, 2);
    assertThat(List.of(cycles.fillCount(), cycles.mainCount(), cycles.count()))
        .containsExactly(4, 0, 6);
  }
}
