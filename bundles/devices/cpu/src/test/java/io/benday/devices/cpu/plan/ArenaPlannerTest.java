package io.benday.devices.cpu.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ArenaPlannerTest {
  private record Range(long start, long size) {}

  @Property(seed = "1")
  void neverOverlapsLiveRangesAndJoinsWhatIsFreed(@ForAll long seed) {
    Random random = new Random(seed);
    ArenaPlanner planner = new ArenaPlanner();
    List<Range> live = new ArrayList<>();
    for (int turn = 0; turn < 200; turn++) {
      if (live.isEmpty() || random.nextBoolean()) {
        long size = random.nextLong(1, 501);
        long start = planner.allocate(size);
        assertThat(live)
            .noneMatch(other -> start < other.start + other.size && other.start < start + size);
        assertThat(start + size).isLessThanOrEqualTo(planner.size());
        live.add(new Range(start, size));
      } else {
        Range freed = live.remove(random.nextInt(live.size()));
        planner.free(freed.start, freed.size);
      }
    }
    live.forEach(range -> planner.free(range.start, range.size));

    assertThat(planner.allocate(planner.size())).isZero();
  }
}
