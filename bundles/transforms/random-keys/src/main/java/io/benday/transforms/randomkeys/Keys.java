package io.benday.transforms.randomkeys;

import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.Tensor;
import java.nio.charset.StandardCharsets;

/** Emits nodes' keys. A graph gets the state behind them only when a node asks for one. */
final class Keys {
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private final Compilation compilation;
  private final Graph graph;
  private final long seed;

  Keys(Compilation compilation, long seed) {
    this.compilation = compilation;
    this.graph = compilation.graph();
    this.seed = seed;
  }

  Value of(Expansion parts) {
    Value first =
        switch (parts.attributes().asMap().get("seed")) {
          case null -> state("RandomSeed___", seed);
          case Attribute.OfInt(long own) -> parts.longs(own);
          default -> parts.longs(Float.floatToIntBits(parts.attributes().getFloat("seed")));
        };
    Value node = parts.longs(number(parts.node()));
    return parts.op("Concat", first, runs(), node).with("axis", 0).output();
  }

  /**
   * Hashes the name of the node's result. Unlike the node's position, that stays the same whatever
   * passes have removed, and when layers are added to the model.
   */
  private static long number(Node node) {
    long hash = FNV_OFFSET;
    for (byte next : node.output(0).name().getBytes(StandardCharsets.UTF_8)) {
      hash = (hash ^ Byte.toUnsignedLong(next)) * FNV_PRIME;
    }
    return hash;
  }

  /** Inference has a count of its own, so that evaluating a model never changes its training. */
  private Value runs() {
    boolean training = compilation.training().isPresent();
    String name = training ? TrainingGoal.RANDOM_RUNS : "RandomInferences___";
    if (graph.findValue(name).isEmpty()) {
      Value runs = state(name, 0);
      Emitter emitter = compilation.emitter(Settings.DEFAULT);
      graph.addUpdate(runs, emitter.add(runs, emitter.longs(1)));
    }
    return graph.value(name);
  }

  private Value state(String name, long first) {
    return graph
        .findValue(name)
        .orElseGet(() -> graph.addState(name, Tensor.of(new long[] {first})));
  }
}
