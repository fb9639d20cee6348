package io.benday.itests.plugins;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Tensor;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Program;
import io.benday.tile.Target;
import io.benday.tile.TileTensor;
import io.benday.tile.Vertex;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Phaser;

/** Devices' kernels for the op {@code Fast} of {@link TrappedOps}. */
final class TrappedKernels {
  private TrappedKernels() {}

  /** Needs two threads: it waits until each has one of its tasks, so a lost worker shows. */
  record OnCpu(Trap trap) implements CpuKernel {
    @Override
    public Set<OpId> ops() {
      return trap.pass("cpu.ops", Set.of(TrappedOps.id("Fast")));
    }

    @Override
    public boolean isWrittenFor(OpDefinition definition) {
      return trap.pass("cpu.isWrittenFor", true);
    }

    @Override
    public boolean accepts(Operands operands) {
      return trap.pass("cpu.accepts", true);
    }

    @Override
    public boolean mayOverwrite(Operands operands, int input, int output) {
      return trap.pass("cpu.mayOverwrite", false);
    }

    @Override
    public Routine prepare(Setup setup) {
      int size = (int) setup.shape(0).size();
      return trap.pass(
          "cpu.prepare",
          frame -> {
            trap.pass("cpu.routine");
            Thread caller = Thread.currentThread();
            Phaser both = new Phaser(2);
            frame.parallel(
                2,
                (_, _) -> {
                  both.arriveAndAwaitAdvance();
                  trap.pass(Thread.currentThread().equals(caller) ? "cpu.caller" : "cpu.worker");
                });
            Span x = frame.input(0);
            Span y = frame.output(0);
            System.arraycopy(x.array(), x.offset(), y.array(), y.offset(), size);
          });
    }
  }

  record OnTiles(Trap trap) implements TileKernel, Vertex {
    @Override
    public Set<OpId> ops() {
      return trap.pass("tile.ops", Set.of(TrappedOps.id("Fast")));
    }

    @Override
    public boolean accepts(Operands operands) {
      return trap.pass("tile.accepts", true);
    }

    @Override
    public boolean createsInput(Operands operands, int input) {
      return trap.pass("tile.createsInput", true);
    }

    @Override
    public double creatorPriority() {
      return trap.pass("tile.creatorPriority", Double.MAX_VALUE);
    }

    @Override
    public TileTensor createInput(Site site, int input) {
      TileTensor x = site.graph().addVariable(site.name(), site.tensor(input));
      site.graph().mapLinearlyInTurn(x);
      return trap.pass("tile.createInput", x);
    }

    @Override
    public List<TileTensor> grow(Growth growth) {
      TileTensor x = growth.input(0);
      TileTensor y = growth.graph().addClone(growth.name(), x.dataType(), x);
      ComputeSet copies = growth.graph().addComputeSet(growth.name());
      copies.add(0, this, Field.input(x), Field.output(y));
      growth.program().add(Program.execute(copies));
      return trap.pass("tile.grow", List.of(y));
    }

    @Override
    public String kind() {
      return trap.pass("vertex.kind", "Copy");
    }

    @Override
    public long cycles(Target target) {
      return trap.pass("vertex.cycles", 1L);
    }

    @Override
    public void compute(List<Tensor> fields) {
      fields.get(1).mapFrom(trap.pass("vertex.compute", fields.get(0)), x -> x);
    }
  }
}
