package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.formula.Blocks;
import io.benday.devices.cpu.formula.Formula;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.ops.Reduction;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Sums, means and extremes over any axes: a {@link Fold} for each run of reduced axes. */
@Component(service = CpuKernel.class)
public final class ReduceKernel extends BuiltInKernel {
  public ReduceKernel() {
    super(Stream.concat(Stream.of(CpuOps.REDUCTION), Reduction.ops()).toArray(OpId[]::new));
  }

  @Override
  public boolean accepts(Operands operands) {
    return operands.node().is(CpuOps.REDUCTION) || Reduction.covers(operands.node());
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return true;
  }

  @Override
  public Routine prepare(Setup setup) {
    Reduction reduction = Reduction.of(setup.node());
    List<Fold> folds = folds(reduction);
    Formula formula =
        setup.node().is(CpuOps.REDUCTION) ? Formula.of(setup.node()) : Formula.identity();
    Blocks blocks = Blocks.inRows(formula, setup, reduction.input(), folds.getFirst().row());
    int half = folds.size() > 1 ? folds.getFirst().results() : 0;
    setup.reserveScratch(2L * half);
    setup.reserveTaskScratch(blocks.scratchFloats() + (long) blocks.size());
    return frame -> {
      Function<float[], Blocks.Cursor> cursors = blocks.open(frame);
      Function<float[], Fold.Source> source = scratch -> cursors.apply(scratch)::compute;
      for (int index = 0; index < folds.size(); index++) {
        Span target =
            index == folds.size() - 1 ? frame.output(0) : frame.scratch().plus(index % 2 * half);
        folds.get(index).run(frame, source, blocks.size(), blocks.scratchFloats(), target);
        source = _ -> (start, _) -> target.plus(start);
      }
    };
  }

  private static List<Fold> folds(Reduction reduction) {
    Shape x = reduction.input();
    Primitive function =
        switch (reduction.type()) {
          case "ReduceMax" -> Primitive.MAX;
          case "ReduceMin" -> Primitive.MIN;
          default -> Primitive.ADD;
        };
    List<Fold> folds = new ArrayList<>();
    int inner = 1;
    for (int end = x.rank(); end > 0; ) {
      int start = end - 1;
      while (start > 0 && reduction.reduces(start - 1) == reduction.reduces(end - 1)) {
        start--;
      }
      int length = (int) x.size(start, end);
      if (!reduction.reduces(start)) {
        inner *= length;
      }
      while (reduction.reduces(start) && length > 1) {
        folds.add(new Fold(function, (int) x.size(0, start), length, inner, 1));
        length = folds.getLast().parts();
      }
      end = start;
    }
    Fold last = folds.isEmpty() ? new Fold(function, 1, 1, inner, 1) : folds.removeLast();
    long count = reduction.type().equals("ReduceMean") ? x.size() / last.results() : 1;
    folds.add(new Fold(function, last.outer(), last.length(), last.inner(), (float) count));
    return folds;
  }
}
