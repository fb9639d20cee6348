package io.benday.itests.gradients;

final class ControlSamples extends Samples {
  ControlSamples() {
    noGradient(
        "it is differentiated through its subgraphs, as ControlFlowTrainingTest checks",
        "If",
        "Loop",
        "Scan",
        "SequenceMap");
    noGradient(
        "it folds into ops on tensors before it is differentiated",
        "SequenceConstruct",
        "SequenceInsert",
        "SequenceErase",
        "SequenceAt",
        "SplitToSequence",
        "ConcatFromSequence",
        "Optional",
        "OptionalGetElement");
    noGradient(NO_FLOAT_OPERAND, "SequenceEmpty");
    noGradient(NO_FLOAT_RESULT, "SequenceLength", "OptionalHasElement");
  }
}
