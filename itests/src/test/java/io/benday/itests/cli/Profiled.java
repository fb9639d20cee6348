package io.benday.itests.cli;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Models and flags that the tests of {@code benday profile} share. */
final class Profiled {
  static final String HOSTILE = "</script><img src=x onerror=alert(1)><!--{{script}}";

  /** Four micro-batches through two stages, on two IPUs of eight tiles. */
  static final String PIPELINE =
      "--device ipu-sim --tiles 8 --ipus 2 --set virtualGraphMode=Manual"
          + " --set enablePipelining=true --batches-per-step 4";

  /** The simulator has no tile form of TopK, and the cpu device no kernel of its own. */
  static final String TWO_STAGES =
      """
      input x: float32[8,2]
      constant v: float32[2,2] = [1, 2, 3, -4]
      constant w: float32[2,3] = [1, 0, 2, 0, 1, 1]
      constant k: int64[1] = [2]
      "NAME" = MatMul(x, v) @ipu=0
      h = MatMul("NAME", w) @ipu=1
      y, places = TopK(h, k) @ipu=1
      output y
      """
          .replace("NAME", HOSTILE);

  private Profiled() {}

  static Outcome run(String command, Path model, String flags, Object... more) {
    return InProcess.benday(
        Stream.of(Stream.of(command, model), Stream.of(flags.split(" ")), Stream.of(more))
            .flatMap(words -> words)
            .toArray());
  }
}
