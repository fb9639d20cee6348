package io.benday.devices.cpu.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void runsEveryTaskOnceForCallersThatShareThePool() {
    Workers workers = new Workers(3);
    IntStream.range(0, 2000)
        .parallel()
        .forEach(
            job -> {
              int[] runs = new int[1 + job % 17];
              workers.run(runs.length, (task, _) -> runs[task]++);
              assertThat(runs).containsOnly(1);
            });
    workers.close();
  }

  @Test
  void givesTasksToAHelperWhichEndsOnClosing() throws InterruptedException {
    Workers workers = new Workers(2);
    Thread[] threads = new Thread[2];
    Phaser together = new Phaser(2);
    workers.run(
        2,
        (_, thread) -> {
          threads[thread] = Thread.currentThread();
          together.arriveAndAwaitAdvance();
        });
    workers.close();
    threads[1].join();

    assertThat(threads[0]).isSameAs(Thread.currentThread());
    assertThat(threads[1].isDaemon()).isTrue();
  }
}
