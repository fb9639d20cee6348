package io.benday.tile;

import io.benday.error.InvalidModelException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Programs compiled for a graph: their exchanges, their costs and the memory that they need. The
 * graph's tile mappings must not change afterwards. Threads may share it, with an {@link Engine}
 * each.
 */
public final class Executable {
  final TileGraph graph;
  final List<Script> scripts = new ArrayList<>();
  final List<Lifetimes> lifetimes = new ArrayList<>();
  final Set<Variable> alwaysLive = new LinkedHashSet<>();

  private final MemoryUse memoryUse;
  private final Optional<String> overflow;

  /**
   * Compiles programs, which may run in any order. A variable that one of them reads before it has
   * written all of it is alive throughout.
   *
   * @throws InvalidModelException if a variable in use is on no tile, or a step writes an element
   *     twice or writes a constant
   */
  public Executable(TileGraph graph, List<? extends Program> programs) {
    this.graph = graph;
    IdentityHashMap<Programs.Leaf, Step> steps = new IdentityHashMap<>();
    for (Program program : programs) {
      scripts.add(
          new Script(program, leaf -> steps.computeIfAbsent(leaf, _ -> leaf.compile(graph))));
      lifetimes.add(new Lifetimes(scripts.getLast()));
    }
    for (Variable variable : graph.variables) {
      if (variable.keptAlive
          || lifetimes.stream().anyMatch(each -> each.inherited.contains(variable))) {
        alwaysLive.add(variable);
      }
    }
    MemorySweep sweep = new MemorySweep(graph.target(), steps.values(), alwaysLive);
    for (int program = 0; program < scripts.size(); program++) {
      sweep.sweep(scripts.get(program), lifetimes.get(program));
    }
    memoryUse = sweep.result();
    overflow = sweep.overflow();
  }

  /**
   * Returns the bytes of exchange code and vertex descriptions that a program's steps take on all
   * tiles together. That is what running it again saves over building an equal one.
   */
  public static long codeBytes(TileGraph graph, Program program) {
    IdentityHashMap<Programs.Leaf, Step> steps = new IdentityHashMap<>();
    var _ = new Script(program, leaf -> steps.computeIfAbsent(leaf, _ -> leaf.compile(graph)));
    long[] bytes = new long[graph.target().tileCount()];
    steps.values().forEach(step -> step.footprint().code.addTo(bytes));
    return Arrays.stream(bytes).sum();
  }

  /** Returns the machine that the programs were compiled for. */
  public Target target() {
    return graph.target();
  }

  /** Returns what the programs need of each tile, whether or not they fit. */
  public MemoryUse memoryUse() {
    return memoryUse;
  }

  /** If the programs do not fit, names the fullest tile, its step and its largest tensors. */
  public Optional<String> overflow() {
    return overflow;
  }
}
