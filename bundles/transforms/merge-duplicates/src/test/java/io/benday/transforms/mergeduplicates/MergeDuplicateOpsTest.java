package io.benday.transforms.mergeduplicates;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.pass.Patterns;
import io.benday.tensor.ValueType;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.Rewritten;
import io.benday.testkit.TransformCheck;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeDuplicateOpsTest {
  private static PlainCompilation graph(String statements) {
    return PlainCompilation.of(
        "input x: float32[2,3]\ninput z: float32[3]\n"
            + statements.replace(';', '\n')
            + "\ny = Sub(a, b)\noutput y");
  }

  private static Rewritten on(String statements) {
    return TransformCheck.of(new MergeDuplicateOps()).on(graph(statements));
  }

  @Test
  void mergesWholeChainsInOneSweep() {
    on("p = Exp(x); q = Exp(x); a = Add(p, z); b = Add(z, q)")
        .rewritesTo("p = Exp(x)\na = Add(p, z)\ny = Sub(a, a)")
        .andComputesTheSameValues();
  }

  @Test
  void takesEqualSmallConstantsForOne() {
    on("constant c: float32[] = [2]; constant d: float32[] = [2]; a = Div(x, c); b = Div(x, d)")
        .rewritesTo("a = Div(x, c)\ny = Sub(a, a)")
        .andComputesTheSameValues();
  }

  @Test
  void keepsBothNamesOfAnOutput() {
    on("a = Exp(x) __debug_info_id=1; b = Exp(x) __debug_info_id=2; output a; output b")
        .rewritesTo("a = Exp(x) __debug_info_id=1\ny = Sub(a, a)\noutput a\noutput b = a\noutput y")
        .andComputesTheSameValues();
  }

  @Test
  void swapsOperandsWhateverTheirDebugIds() {
    on("a = Add(x, z) __debug_info_id=1; b = Add(z, x) __debug_info_id=2")
        .rewritesTo("a = Add(x, z) __debug_info_id=1\ny = Sub(a, a)\noutput y")
        .andComputesTheSameValues();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a = Sub(x, z); b = Sub(z, x)",
        "a = Add(x, x); b = Add(x, z)",
        "a = Softmax(x) axis=0; b = Softmax(x) axis=1",
        "opset 11; a = Softmax(x); opset 13; b = Softmax(x)",
        "constant c: float32[] = [0]; constant d: float32[] = [-0.0]; a = Div(x, c); b = Div(x, d)",
        "variable c: float32[1] = [2]; variable d: float32[1] = [2]; a = Div(x, c); b = Div(x, d)",
        "a = Exp(x); b = Exp(x) @role=backward",
        "a = Exp(x) @ipu=0; b = Exp(x) @ipu=1",
        "a = Exp(x) @stage=0; b = Exp(x) @stage=1",
        "a = Exp(x); b = Exp(x) @recomputation=checkpoint",
        "a = Exp(x) @prunable=false; b = Exp(x) @prunable=false",
        "a = Exp(x) @exclude=[MergeDuplicateOps]; b = Exp(x) @exclude=[MergeDuplicateOps]",
        "a = Exp(x); b = Exp(x); order a before b"
      })
  void keepsWhatDiffersOrIsPinned(String statements) {
    on(statements).changesNothing();
  }

  @Test
  void keepsImpureNodes() {
    TransformCheck.of(new MergeDuplicateOps())
        .on(
            PlainCompilation.of(
                "input x: float32[2]\na = test::Draw@1(x)\nb = test::Draw@1(x)\noutput a\noutput b",
                new Draw()))
        .changesNothing();
  }

  @Test
  void isOffWithoutPatterns() {
    TransformCheck.of(new MergeDuplicateOps())
        .on(graph("a = Exp(x); b = Exp(x)").withPatterns(Patterns.parse("none")))
        .changesNothing();
  }

  private static final class Draw implements OpDefinition {
    @Override
    public OpId id() {
      return new OpId("test", "Draw", 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.type(0));
    }

    @Override
    public boolean isPure() {
      return false;
    }
  }
}
