package io.benday.session.compile;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.plugin.Registry;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names of the passes that nodes exclude, among which a file may have PopART's. */
final class Exclusions {
  private static final String FOLDING = "ConstantFolding";

  /** PopART's patterns whose work is done here under other names too. */
  private static final Map<String, List<String>> COUNTERPARTS =
      Map.of(
          "OpToIdentity", List.of("OpToIdentity", "RemoveNoOps"),
          "PreUniRepl", List.of("OpToIdentity", "RemoveNoOps"),
          "PostNRepl", List.of("OpToIdentity", "RemoveNoOps"),
          "TransposeToIdentityOrReshapePattern", List.of("TransposeToReshape", "RemoveNoOps"),
          "ViewSimplifyPattern", List.of("MergeReshapes", "MergeTransposes", "MergeSlices"),
          "NlllWithSoftmaxGradDirect", List.of("SoftmaxGradDirect"));

  /** The rest of PopART's, which hold nothing back unless a bundle provides the name. */
  private static final Set<String> OTHERS =
      Set.of(
          """
          AdamDecompose AdaptiveDecompose AllReduceToIdentity Atan2Arg0GradOp Atan2Arg1GradOp
          ContiguateIpuCopyIndices ConvDataGrad ConvFlipWeightsDoubleFlip ConvFlipWeightsGradOp
          ConvTranspose CosGradOp CoshOp DecomposeBinaryConstScalar DivArg0GradOp DivArg1GradOp
          ExpGradOp ExpandCast Expm1GradOp FmodArg0GradOp InPlace InitAccumulate LSTMOp
          LambSerialisedWeight LikeOps Log1pGradOp LogGradOp LoopScanOut MatMulLhsGradOp MatMulOp
          MatMulRhsGradOp MulArgGradOp NegativeOneScale PackedDataBlock PadSum PowArg0GradOp
          PowArg1GradOp RandomNormalLikeOpPattern RandomUniformLikeOpPattern ReciprocalGradOp
          RemoveUnnecessaryLossGradCast SGD0Decompose SGD1Decompose SGD2Decompose ScanToLoop
          Slice2SliceSubsample SoftmaxGradDirect SplitGather SplitGradOpToConcat SplitOp SqrtGradOp
          SubtractArg1GradOp SumToAdd TiedGather TiedGatherAccumulate UpdateInplacePrioritiesForIpu
          UpsampleToResize ZerosLikeOpPattern
          """
              .strip()
              .split("\\s+", -1));

  private Exclusions() {}

  /** Adds the counterparts of PopART's names, and refuses a name that neither side knows. */
  static void resolve(Graph graph, Registry registry) {
    List<String> installed = Configuration.passNames(registry);
    for (Node node : graph.nodes()) {
      Set<String> given = node.settings().excludedPatterns();
      if (!given.isEmpty()) {
        requireKnown(node, installed);
        Set<String> all = new HashSet<>(given);
        given.stream()
            .flatMap(name -> COUNTERPARTS.getOrDefault(name, List.of()).stream())
            .filter(installed::contains)
            .forEach(all::add);
        // Folding would otherwise remove it first.
        if (node.is("Identity") && all.contains("RemoveNoOps") && installed.contains(FOLDING)) {
          all.add(FOLDING);
        }
        node.setSettings(node.settings().withExcludedPatterns(all));
      }
    }
  }

  private static void requireKnown(Node node, List<String> installed) {
    Set<String> names = new HashSet<>(node.settings().excludedPatterns());
    names.removeIf(name -> COUNTERPARTS.containsKey(name) || OTHERS.contains(name));
    try {
      Configuration.requireKnown("pattern or transform", names, installed);
    } catch (InvalidInputException e) {
      throw new InvalidModelException(node + " excludes patterns, but " + e.getMessage(), e);
    }
  }
}
