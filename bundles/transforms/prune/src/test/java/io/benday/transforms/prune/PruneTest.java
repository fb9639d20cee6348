package io.benday.transforms.prune;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class PruneTest {
  private static final TransformCheck CHECK = TransformCheck.of(new Prune());

  @Test
  void removesDeadChainsAndTheirConstants() {
    CHECK
        .on(
            """
            input x: float32[2]
            input unread: float32[2]
            variable idle: float32[1] = [1]
            constant c: float32[] = [2]
            b = Neg(a)
            a = Mul(x, c)
            y = Relu(x)
            output y
            """)
        .rewritesTo("y = Relu(x)");
  }

  @Test
  void keepsAnUnprunableNodeAndAllThatItReads() {
    TransformCheck.of(new Prune())
        .on(
            """
        input x: float32[2]
        a = Neg(x)
        b = Exp(a) @prunable=false
        c = Relu(b)
        """)
        .rewritesTo("a = Neg(x)\nb = Exp(a) @prunable=false");
  }

  @Test
  void keepsUpdatesAndSideEffects() {
    String text =
        """
        input x: float32[1]
        state total: float32[1] = [0]
        sum = Add(total, x)
        shown = Neg(x)
        () = test::Print(shown)
        update total = sum
        """;
    CHECK.on(PlainCompilation.of(text, new Print())).changesNothing();
  }

  @Test
  void keepsTheOrderThatRanThroughADeadNode() {
    CHECK
        .on(
            """
            input x: float32[1]
            a = Neg(x)
            dead = Abs(x)
            b = Relu(x)
            order b before dead
            order dead before a
            output a
            output b
            """)
        .rewritesTo("a = Neg(x)\nb = Relu(x)\norder b before a");
  }

  private static final class Print implements OpDefinition {
    @Override
    public OpId id() {
      return new OpId("test", "Print", 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of();
    }

    @Override
    public boolean hasSideEffects() {
      return true;
    }
  }
}
