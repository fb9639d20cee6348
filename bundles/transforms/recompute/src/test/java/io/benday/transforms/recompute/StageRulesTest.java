package io.benday.transforms.recompute;

import static io.benday.transforms.recompute.Training.cloned;
import static io.benday.transforms.recompute.Training.recomputed;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.testkit.Rewritten;
import java.util.List;
import org.junit.jupiter.api.Test;

class StageRulesTest {
  /** Takes the ends of the lines for c and f. No later stage reads x or a. */
  private static String twoIpus(String first, String second) {
    return """
        pipelined
        input x: float32[4]
        a = Neg(x) @ipu=0 @stage=0
        b = Sigmoid(a) @ipu=0 @stage=0
        c = Exp(b) @ipu=0 @stage=0 %s
        d = Tanh(c) @ipu=0 @stage=0
        sent = ai.graphcore::IpuCopy@1(d) sources=[0] destination=1 @ipu=0 @stage=0
        e = Tanh(sent) @ipu=1 @stage=1
        f = Tanh(e) @ipu=1 @stage=1 %s
        loss = ReduceSum(f) keepdims=0 @ipu=1 @stage=1
        de = Sum(f, e, sent) @role=backward @ipu=1 @stage=1
        back = ai.graphcore::IpuCopy@1(de) sources=[1] destination=0 @role=backward @ipu=1 @stage=1
        dd = Mul(back, d) @role=backward @ipu=0 @stage=2
        dc = Mul(dd, c) @role=backward @ipu=0 @stage=2
        db = Mul(dc, b) @role=backward @ipu=0 @stage=2
        output loss
        output db
        """
        .formatted(first, second);
  }

  @Test
  void theAutomaticModesKeepTheFirstValueThatIsNeededAndWhatIsSentOn() {
    for (String mode : List.of("Standard", "NormOnly", "RecomputeAll")) {
      assertThat(cloned(recomputed(mode, twoIpus("", "")))).containsExactly("c");
    }
  }

  @Test
  void thePipelineModeKeepsOnlyAStagesInputs() {
    Rewritten rewritten = recomputed("Pipeline", twoIpus("", ""));
    assertThat(cloned(rewritten)).containsExactly("a", "b", "c", "d");
    assertThat(Training.clonesIn(rewritten.graph()))
        .extracting(Node::settings)
        .extracting(Settings::toString)
        .containsOnly("@role=recomputed @ipu=0 @stage=2");
  }

  @Test
  void aCheckpointIsKeptAndEndsTheTailOfTheLossStage() {
    String checkpoint = "@recomputation=checkpoint";
    assertThat(cloned(recomputed("Pipeline", twoIpus(checkpoint, checkpoint))))
        .containsExactly("a", "b", "d", "e");
  }

  @Test
  void aCopyIsNeverCloned() {
    String placed = twoIpus("", "").replace("pipelined", "").replaceAll(" @stage=\\d", "");
    assertThat(cloned(recomputed("RecomputeAll", placed)))
        .containsExactly("a", "b", "c", "d", "e", "f");
  }
}
