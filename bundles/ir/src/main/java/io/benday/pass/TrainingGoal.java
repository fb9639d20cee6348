package io.benday.pass;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * What a training graph is to do, as plain data. The graph's variables are the weights to train.
 *
 * <p>Differentiation leaves the gradient of each variable that the loss depends on as a graph
 * output, under {@link #gradientName}. The optimizer turns those into updates, and removes the
 * outputs that the user did not ask for.
 *
 * <p>The session makes one. A test of a transform implements it, to compile for training without a
 * session.
 */
@ConsumerType
public interface TrainingGoal {
  /**
   * The hyper-parameter that {@link #loss} has been multiplied by, if there is one. The optimizer
   * divides the gradients by it.
   */
  String LOSS_SCALE = "loss_scale";

  /** The hyper-parameter that all learning rates are multiplied by, if there is a schedule. */
  String SCHEDULE_FACTOR = "schedule_factor";

  /** The float64 output that says how much a batch counts, as its number of labels does. */
  String LOSS_WEIGHT = "LossWeight___";

  /** The float64 state that sums that over micro-batches. At 0, the accumulators are empty. */
  String ACCUMULATED_WEIGHT = accumulatorName(LOSS_WEIGHT);

  /** The int64 state that counts the runs of a graph with random ops, and so varies their keys. */
  String RANDOM_RUNS = "RandomRuns___";

  /** How much of a step a graph is. With accumulation or replicas, a step takes two graphs. */
  enum Part {
    /** Runs the forward and backward passes, and updates the weights. */
    WHOLE,
    /** Adds one micro-batch's gradients and loss to the accumulators, and changes no weight. */
    ACCUMULATE,
    /**
     * Updates the weights from the accumulators, and empties those. The graph starts with nothing
     * but its variables, and gets the whole batch's loss and its weight as outputs.
     */
    APPLY
  }

  /** Returns the name of a value's gradient. */
  static String gradientName(String valueName) {
    return "Gradient___" + valueName;
  }

  /**
   * Returns the name of the state that holds a hyper-parameter. It is a float64 of rank 0, which
   * the session may replace between steps.
   */
  static String hyperParameterName(String hyperParameter) {
    return "HyperParameter___" + hyperParameter;
  }

  /** Returns the name of the state that gathers a graph output over a step's micro-batches. */
  static String accumulatorName(String outputName) {
    return "Accumulated___" + outputName;
  }

  /** Returns the name of the graph output, of one element, that is to be minimised. */
  String loss();

  /** Returns the name of the output that holds the loss before {@link #LOSS_SCALE} is applied. */
  default String unscaledLoss() {
    return loss();
  }

  /** Returns how much of a step the graph is: by default the whole. */
  default Part part() {
    return Part.WHOLE;
  }

  /** Returns the numbers of the replicas that take part in a run of the graph, rising. */
  default List<Integer> replicas() {
    return List.of(0);
  }

  /** For {@link Part#APPLY}, returns the IPU that the micro-batches' graph has a weight on. */
  default OptionalInt ipuOf(String weight) {
    return OptionalInt.empty();
  }

  /** Returns the names of the values whose gradients the user asks for as outputs. */
  Set<String> anchoredGradients();

  /** Returns the name of the optimizer's rule, such as {@code sgd}. */
  String updateRule();

  /**
   * Returns the first value of each of the rule's hyper-parameters, by its name in PyTorch. One
   * that is left out is switched off, and costs nothing.
   */
  Map<String, Double> hyperParameters();

  /**
   * Returns the key in {@link #hyperParameters} that one weight takes a setting from. Weights that
   * take {@code clip_norm} from one key are clipped together.
   */
  default String hyperParameterKey(String hyperParameter, String weight) {
    return hyperParameter;
  }

  /** Returns the keys of the hyper-parameters that never change, and so are constants. */
  default Set<String> constantHyperParameters() {
    return Set.of();
  }

  /** Returns the variants of the rule that are switched on, such as {@code nesterov}. */
  Set<String> ruleVariants();
}
