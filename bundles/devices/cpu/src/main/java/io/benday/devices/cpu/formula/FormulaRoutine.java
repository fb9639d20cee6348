package io.benday.devices.cpu.formula;

import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Strided;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a formula over a tensor a block at a time: each step is one vector loop over the block, and
 * what lies between steps stays in the L1 cache. Memory is thus crossed once, as in a generated
 * loop, but with no new class for the JIT to warm up for each formula.
 */
public final class FormulaRoutine implements Routine {
  /** 4 KiB for each live term. */
  private static final int BLOCK = 1024;

  private static final int IN_TENSOR = -1;

  private final Formula.Term[] terms;
  private final List<Integer> results;
  private final int size;
  private final int block;

  /** For each input term, how to gather it; null where it is dense and is read in place. */
  private final @Nullable Strided[] gathers;

  /** Whether a term is the same in every block, and so is loaded once for each task. */
  private final boolean[] invariant;

  /** Whether a term is the same for every element. */
  private final boolean[] scalar;

  /** Where in the scratch each term's block lies, or {@link #IN_TENSOR}. */
  private final int[] registers;

  public FormulaRoutine(Formula formula, Setup setup) {
    Shape shape = setup.outputShape(0);
    this.terms = formula.terms().toArray(Formula.Term[]::new);
    this.results = formula.results();
    this.size = (int) shape.size();
    this.gathers = new Strided[terms.length];
    for (int term = 0; term < terms.length; term++) {
      if (terms[term] instanceof Formula.Input(int index)) {
        ElementMap layout = Strided.broadcast(setup.layout(index), shape);
        gathers[term] = layout.isContiguous() ? null : new Strided(layout);
      }
    }
    this.block = chooseBlock();
    this.invariant = new boolean[terms.length];
    this.scalar = new boolean[terms.length];
    for (int term = 0; term < terms.length; term++) {
      int period = terms[term] instanceof Formula.Literal ? 1 : periodOf(term);
      scalar[term] = period == 1;
      invariant[term] = period > 0 && block % period == 0;
    }
    this.registers = new int[terms.length];
    setup.reserveTaskScratch(assignRegisters());
  }

  private int periodOf(int term) {
    Strided gather = gathers[term];
    return gather == null ? 0 : gather.period();
  }

  /** A whole number of rows, if some operand is a row that repeats, as a bias does. */
  private int chooseBlock() {
    int row =
        IntStream.range(0, terms.length)
            .map(this::periodOf)
            .filter(p -> p <= 2 * BLOCK)
            .max()
            .orElse(0);
    return Math.min(size, row == 0 ? BLOCK : Math.max(1, BLOCK / row) * row);
  }

  /** Reuses a register after its term's last reader, and returns the floats needed. */
  private int assignRegisters() {
    int[] lastReader = new int[terms.length];
    for (int term = 0; term < terms.length; term++) {
      for (int read : terms[term].reads()) {
        lastReader[read] = term;
      }
    }
    Deque<Integer> free = new ArrayDeque<>();
    int used = 0;
    for (int term = 0; term < terms.length; term++) {
      for (int read : new LinkedHashSet<>(terms[term].reads())) {
        if (lastReader[read] == term && registers[read] != IN_TENSOR && !invariant[read]) {
          free.push(registers[read]);
        }
      }
      if (results.contains(term)
          || (terms[term] instanceof Formula.Input && gathers[term] == null)) {
        registers[term] = IN_TENSOR;
      } else if (invariant[term] || free.isEmpty()) {
        registers[term] = used;
        used += block;
      } else {
        registers[term] = free.pop();
      }
    }
    return used;
  }

  @Override
  public void run(Frame frame) {
    Span[] tensors = new Span[terms.length];
    for (int term = 0; term < terms.length; term++) {
      if (terms[term] instanceof Formula.Input(int index)) {
        tensors[term] = frame.input(index);
      }
    }
    for (int output = 0; output < results.size(); output++) {
      tensors[results.get(output)] = frame.output(output);
    }
    Chunks.run(
        frame,
        Math.ceilDiv(size, block),
        block,
        (from, to, scratch) -> runBlocks(tensors, from, to, scratch));
  }

  /**
   * A scalar factor or term is read as one float, which leaves the L1 cache to the other blocks.
   */
  private void apply(
      Primitive function, int x, int y, int t, float[][] arrays, int[] at, int count) {
    int number = scalar[y] ? y : x;
    int other = scalar[y] ? x : y;
    if (scalar[number] && function == Primitive.MUL) {
      Simd.MAPS.scale(
          arrays[other], at[other], arrays[number][at[number]], arrays[t], at[t], count);
    } else if (scalar[number] && function == Primitive.ADD) {
      Simd.MAPS.shift(
          arrays[other], at[other], arrays[number][at[number]], arrays[t], at[t], count);
    } else {
      Simd.MAPS.map(function, arrays[x], at[x], arrays[y], at[y], arrays[t], at[t], count);
    }
  }

  private void runBlocks(Span[] tensors, int firstBlock, int endBlock, float[] scratch) {
    float[][] arrays = new float[terms.length][];
    int[] at = new int[terms.length];
    for (int number = firstBlock; number < endBlock; number++) {
      int start = number * block;
      int count = Math.min(block, size - start);
      for (int t = 0; t < terms.length; t++) {
        if (invariant[t] && number > firstBlock) {
          continue;
        }
        boolean inTensor = registers[t] == IN_TENSOR;
        arrays[t] = inTensor ? tensors[t].array() : scratch;
        at[t] = inTensor ? tensors[t].offset() + start : registers[t];
        Strided gather = gathers[t];
        if (terms[t] instanceof Formula.Apply(Primitive function, int x, int y)) {
          apply(function, x, y, t, arrays, at, count);
        } else if (terms[t] instanceof Formula.Select(int flag, int x, int y)) {
          Simd.MAPS.select(
              arrays[flag], at[flag], arrays[x], at[x], arrays[y], at[y], arrays[t], at[t], count);
        } else if (terms[t] instanceof Formula.Literal(float value)) {
          Arrays.fill(scratch, at[t], at[t] + count, value);
        } else if (gather != null) {
          gather.gather(tensors[t], start, count, scratch, at[t]);
        }
      }
    }
  }
}
