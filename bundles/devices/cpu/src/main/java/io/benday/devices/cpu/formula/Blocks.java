package io.benday.devices.cpu.formula;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.FusedLoop;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Strided;
import io.benday.devices.cpu.loops.Term;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Computes a formula over a tensor a block at a time. Broadcast and strided inputs are gathered
 * into the task's scratch, so that the arithmetic sees only runs. That is one {@link FusedLoop}
 * once it is compiled. Until then each step is a loop over the block, which stays in the L1 cache.
 */
public final class Blocks {
  /** 4 KiB for each live term. */
  private static final int USUAL_SIZE = 1024;

  private static final int IN_TENSOR = -1;

  private final Term[] terms;
  private final List<Integer> results;
  private final boolean storesResults;
  private final int size;
  private final @Nullable FusedLoop fused;

  /** For each input term, how to gather it; null where it is dense and is read in place. */
  private final @Nullable Strided[] gathers;

  /** After how many elements a term starts over, or 0 if it does not. */
  private final int[] periods;

  /** Where in the scratch each term's block lies, or {@link #IN_TENSOR}. */
  private final int[] registers;

  private final int scratchFloats;

  /** Prepares to write the formula's results to the node's outputs. */
  public static Blocks intoOutputs(Formula formula, Setup setup) {
    return new Blocks(formula, setup, setup.outputShape(0), 1, true);
  }

  /** Prepares to hand out the one result, in blocks that hold whole rows if those are short. */
  public static Blocks inRows(Formula formula, Setup setup, Shape shape, int row) {
    return new Blocks(formula, setup, shape, row, false);
  }

  private Blocks(Formula formula, Setup setup, Shape shape, int row, boolean storesResults) {
    this.terms = formula.terms().toArray(Term[]::new);
    this.results = formula.results();
    this.storesResults = storesResults;
    this.gathers = new Strided[terms.length];
    this.periods = new int[terms.length];
    boolean[] scalar = new boolean[terms.length];
    int unit = row;
    for (int t = 0; t < terms.length; t++) {
      if (terms[t] instanceof Term.Input(int index)) {
        ElementMap layout = Strided.broadcast(setup.layout(index), shape);
        Strided gather = layout.isContiguous() ? null : new Strided(layout);
        gathers[t] = gather;
        periods[t] = gather == null ? 0 : gather.period();
        unit = row == 1 && periods[t] <= 2 * USUAL_SIZE ? Math.max(unit, periods[t]) : unit;
      }
      periods[t] = terms[t] instanceof Term.Literal ? 1 : periods[t];
      scalar[t] = periods[t] == 1;
    }
    this.size = (int) Math.min(shape.size(), sizeFor(unit));
    this.registers = new int[terms.length];
    this.scratchFloats = assignRegisters();
    boolean computes = !terms[results.getFirst()].reads().isEmpty();
    this.fused = computes ? FusedLoop.of(formula.terms(), scalar, results).orElse(null) : null;
    setup.reserveTaskScratch(scratchFloats);
  }

  /** Whole rows, so that a bias is gathered once for all blocks; and whole vectors, if both fit. */
  private static int sizeFor(int row) {
    if (row > 2 * USUAL_SIZE) {
      return USUAL_SIZE;
    }
    int both = row * Math.max(1, Simd.TILES.lanes() / Integer.lowestOneBit(row));
    int unit = both <= 2 * USUAL_SIZE ? both : row;
    return Math.max(1, USUAL_SIZE / unit) * unit;
  }

  /** Reuses a step's register after its last reader, and returns the floats needed. */
  private int assignRegisters() {
    int[] lastReader = new int[terms.length];
    for (int t = 0; t < terms.length; t++) {
      for (int read : terms[t].reads()) {
        lastReader[read] = t;
      }
    }
    Deque<Integer> free = new ArrayDeque<>();
    int used = 0;
    for (int t = 0; t < terms.length; t++) {
      for (int read : new LinkedHashSet<>(terms[t].reads())) {
        if (lastReader[read] == t && isStep(read) && !results.contains(read)) {
          free.push(registers[read]);
        }
      }
      if (terms[t] instanceof Term.Input
          ? gathers[t] == null
          : storesResults && results.contains(t)) {
        registers[t] = IN_TENSOR;
      } else if (isStep(t) && !free.isEmpty()) {
        registers[t] = free.pop();
      } else {
        registers[t] = used;
        used += size;
      }
    }
    return used;
  }

  private boolean isStep(int term) {
    return terms[term] instanceof Term.Apply || terms[term] instanceof Term.Select;
  }

  /** Returns the most elements that one block may have. */
  public int size() {
    return size;
  }

  /** Returns how much of the start of a task's scratch it uses. */
  public int scratchFloats() {
    return scratchFloats;
  }

  /** Looks the node's tensors up, and returns what makes a cursor for a task's scratch. */
  public Function<float[], Cursor> open(Frame frame) {
    Span[] tensors = new Span[terms.length];
    for (int t = 0; t < terms.length; t++) {
      if (terms[t] instanceof Term.Input(int index)) {
        tensors[t] = frame.input(index);
      }
    }
    for (int output = 0; storesResults && output < results.size(); output++) {
      tensors[results.get(output)] = frame.output(output);
    }
    return scratch -> new Cursor(tensors, scratch);
  }

  /** One task's way through the tensor. */
  public final class Cursor {
    private final Span[] tensors;
    private final float[] scratch;
    private final float[][] arrays = new float[terms.length][];
    private final int[] at = new int[terms.length];

    /** How many elements, from the start of its period on, a term's register holds already. */
    private final int[] held = new int[terms.length];

    private Cursor(Span[] tensors, float[] scratch) {
      this.tensors = tensors;
      this.scratch = scratch;
    }

    /** Computes a block of elements, and returns where its first result lies. */
    public Span compute(int start, int count) {
      for (int t = 0; t < terms.length; t++) {
        locate(t, start, count);
      }
      int done = fused == null ? 0 : fused.run(arrays, at, count);
      for (int t = 0; done < count && t < terms.length; t++) {
        step(t, done, count - done);
      }
      return new Span(arrays[results.getFirst()], at[results.getFirst()]);
    }

    private void locate(int t, int start, int count) {
      Strided gather = gathers[t];
      if (registers[t] == IN_TENSOR || (gather != null && gather.isRun(start, count))) {
        arrays[t] = tensors[t].array();
        at[t] = tensors[t].offset() + (gather == null ? start : gather.offsetOf(start));
        return;
      }
      arrays[t] = scratch;
      at[t] = registers[t];
      if (periods[t] == 1) {
        // Steps fill the rest of the register if they need it. An identity's result needs it now.
        fill(t, results.contains(t) ? count : 1);
      } else if (gather != null) {
        boolean fromStart = periods[t] > 0 && start % periods[t] == 0;
        if (!fromStart || held[t] < count) {
          gather.gather(tensors[t], start, count, scratch, at[t]);
          held[t] = fromStart ? count : 0;
        }
      }
    }

    private void fill(int t, int count) {
      if (held[t] < count) {
        float value =
            terms[t] instanceof Term.Literal(float literal)
                ? literal
                : tensors[t].array()[tensors[t].offset()];
        Arrays.fill(scratch, at[t], at[t] + count, value);
        held[t] = count;
      }
    }

    private void step(int t, int skipped, int count) {
      float[] z = arrays[t];
      int zAt = at[t] + skipped;
      if (terms[t] instanceof Term.Apply(Primitive function, int x, int y)) {
        Simd.MAPS.map(
            function,
            arrays[x],
            from(x, skipped, count),
            arrays[y],
            from(y, skipped, count),
            z,
            zAt,
            count);
      } else if (terms[t] instanceof Term.Select(int flag, int x, int y)) {
        Simd.MAPS.select(
            arrays[flag],
            from(flag, skipped, count),
            arrays[x],
            from(x, skipped, count),
            arrays[y],
            from(y, skipped, count),
            z,
            zAt,
            count);
      }
    }

    /** Returns where a step reads an operand. */
    private int from(int t, int skipped, int count) {
      if (periods[t] != 1) {
        return at[t] + skipped;
      }
      fill(t, count);
      return at[t];
    }
  }
}
