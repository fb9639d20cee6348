package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.pass.TrainingGoal;
import io.benday.session.train.HyperParameters;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How gradients change the weights. Immutable: each {@code with} method gives a changed copy, and
 * the session holds what is gathered, such as momentum. Meanings and defaults are PyTorch's.
 *
 * {@snippet :
 * Optimizer.adamW(2e-5)
 *     .withWeightDecay(0, "*.bias", "*LayerNorm*")
 *     .withLearningRate(1e-3, "head.*")
 *     .withClipNorm(1)
 *     .withSchedule(LearningRateSchedule.linear(1000).withWarmUp(100));
 * }
 *
 * <p>A setting with {@code weights} holds only for the weights of those names, in which {@code *}
 * stands for any text, {@code ?} for one character, and a range such as {@code [0-4]} for one
 * digit. Where several match, the last one given holds. A session refuses a name that matches no
 * weight. A setting that is never given costs nothing; one that is given, even as 0, can change
 * between steps without compiling again.
 *
 * <p>A value that is negative, not finite or otherwise out of range gives an {@link
 * InvalidInputException} at once, as does a setting that the rule does not have.
 */
public final class Optimizer {
  private static final String SGD = "sgd";
  private static final String ADAM = "adam";
  private static final String ADAMW = "adamw";
  private static final String ADAMAX = "adamax";
  private static final String LAMB = "lamb";
  private static final String ADAGRAD = "adagrad";
  private static final String RMSPROP = "rmsprop";
  private static final String ADADELTA = "adadelta";
  private static final List<String> RULES =
      List.of(SGD, ADAM, ADAMW, ADAMAX, LAMB, ADAGRAD, RMSPROP, ADADELTA);
  private static final String[] ADAMS = {ADAM, ADAMW, ADAMAX, LAMB};

  private final HyperParameters settings;
  private final LearningRateSchedule schedule;

  private Optimizer(HyperParameters settings, LearningRateSchedule schedule) {
    this.settings = settings;
    this.schedule = schedule;
  }

  /**
   * Returns a rule with its default settings, its learning rate included.
   *
   * @param rule {@code sgd}, {@code adam}, {@code adamw}, {@code adamax}, {@code lamb}, {@code
   *     adagrad}, {@code rmsprop} or {@code adadelta}, in any letter case
   */
  public static Optimizer named(String rule) {
    return switch (rule.toLowerCase(Locale.ROOT)) {
      case SGD -> sgd(1e-3);
      case ADAM -> adam(1e-3);
      case ADAMW -> adamW(1e-3);
      case ADAMAX -> adamax(2e-3);
      case LAMB -> lamb(1e-3);
      case ADAGRAD -> adagrad(1e-2);
      case RMSPROP -> rmsprop(1e-2);
      case ADADELTA -> adadelta(1);
      default ->
          throw new InvalidInputException(
              "there is no optimizer named '%s'; the known ones are %s"
                  .formatted(rule, String.join(", ", RULES)));
    };
  }

  /** Stochastic gradient descent, with no momentum and no weight decay. */
  public static Optimizer sgd(double learningRate) {
    return of(SGD, learningRate);
  }

  /** Adam, with betas 0.9 and 0.999, eps 1e-8 and no weight decay. */
  public static Optimizer adam(double learningRate) {
    return likeAdam(ADAM, learningRate);
  }

  /** Adam whose weight decay, 0.01 at first, shrinks the weights and bypasses the moments. */
  public static Optimizer adamW(double learningRate) {
    return likeAdam(ADAMW, learningRate).withWeightDecay(0.01);
  }

  /** Adam that divides by a fading maximum of the gradient's size. It has Adam's defaults. */
  public static Optimizer adamax(double learningRate) {
    return likeAdam(ADAMAX, learningRate);
  }

  /**
   * Adam whose step for each weight has that weight's norm, times the learning rate. PyTorch lacks
   * it, so eps 1e-6 and the greatest weight norm of 10 are PopART's.
   */
  public static Optimizer lamb(double learningRate) {
    return likeAdam(LAMB, learningRate).withEps(1e-6).withMaxWeightNorm(10);
  }

  /** Adagrad, with eps 1e-10. */
  public static Optimizer adagrad(double learningRate) {
    return of(ADAGRAD, learningRate).withEps(1e-10);
  }

  /** RMSProp, with alpha 0.99, eps 1e-8 and no momentum. */
  public static Optimizer rmsprop(double learningRate) {
    return of(RMSPROP, learningRate).withAlpha(0.99).withEps(1e-8);
  }

  /** Adadelta, with rho 0.9 and eps 1e-6. */
  public static Optimizer adadelta(double learningRate) {
    return of(ADADELTA, learningRate).withRho(0.9).withEps(1e-6);
  }

  private static Optimizer of(String rule, double learningRate) {
    return new Optimizer(new HyperParameters(rule), LearningRateSchedule.constant())
        .withLearningRate(learningRate);
  }

  private static Optimizer likeAdam(String rule, double learningRate) {
    return of(rule, learningRate).withBetas(0.9, 0.999).withEps(1e-8);
  }

  /** Returns the rule's name, as {@link #named} takes it. */
  public String rule() {
    return settings.rule();
  }

  /** Returns the rate of the weights that have none of their own, before the schedule. */
  public double learningRate() {
    return settings.find("lr").orElseThrow();
  }

  /**
   * Returns the schedule, which is {@linkplain LearningRateSchedule#constant constant} unless one
   * was set.
   */
  public LearningRateSchedule schedule() {
    return schedule;
  }

  /** Sets the rate before the schedule, for the named weights or, with no names, for all. */
  public Optimizer withLearningRate(double learningRate, String... weights) {
    return with("lr", learningRate, weights);
  }

  /** Multiplies every learning rate by the schedule's factor. */
  public Optimizer withSchedule(LearningRateSchedule newSchedule) {
    return new Optimizer(settings, Objects.requireNonNull(newSchedule));
  }

  /**
   * Adds this multiple of each weight to its gradient. AdamW and Lamb keep it out of their moments,
   * and add it to the step instead.
   */
  public Optimizer withWeightDecay(double decay, String... weights) {
    return with("weight_decay", decay, weights);
  }

  /**
   * Shrinks the gradients by one factor where their joint L2 norm is above the limit. Each call
   * with {@code weights} makes a group that is measured and shrunk apart from the rest.
   */
  public Optimizer withClipNorm(double maxNorm, String... weights) {
    return withPositive("clip_norm", maxNorm, weights);
  }

  /** Multiplies the loss before the backward pass and divides after it, against underflow. */
  public Optimizer withLossScale(double scale) {
    return withPositive(TrainingGoal.LOSS_SCALE, scale);
  }

  /** For SGD and RMSProp: the share of the last step's velocity that the next one keeps. */
  public Optimizer withMomentum(double momentum, String... weights) {
    return only("momentum", SGD, RMSPROP).with("momentum", momentum, weights);
  }

  /**
   * For SGD with momentum: the share of each gradient that is left out of the velocity. It spares
   * the first step, unless {@link #withDampenedFirstStep}.
   */
  public Optimizer withDampening(double dampening, String... weights) {
    return only("dampening", SGD).with("dampening", dampening, weights);
  }

  /** For SGD: dampens from the first step on, as PopART does. */
  public Optimizer withDampenedFirstStep(boolean dampened) {
    return only("dampening", SGD).withVariant("dampen_first_step", dampened);
  }

  /** For SGD with momentum: stores the velocity times a factor, which the update takes out. */
  public Optimizer withVelocityScaling(double scale, String... weights) {
    return only("velocity scaling", SGD).withPositive("velocity_scaling", scale, weights);
  }

  /**
   * For SGD with momentum and no dampening: steps by the gradient plus momentum times the velocity.
   */
  public Optimizer withNesterov(boolean nesterov) {
    return only("nesterov", SGD).withVariant("nesterov", nesterov);
  }

  /** For Adam, AdamW, Adamax and Lamb: how slowly the gradient's mean and its size forget. */
  public Optimizer withBetas(double beta1, double beta2, String... weights) {
    if (beta1 >= 1 || beta2 >= 1) {
      throw new InvalidInputException("betas must be below 1, not " + beta1 + " and " + beta2);
    }
    return only("betas", ADAMS).with("beta1", beta1, weights).with("beta2", beta2, weights);
  }

  /** For Adam, AdamW, Adamax and Lamb: whether means are corrected for having started at 0. */
  public Optimizer withBiasCorrection(boolean corrected) {
    return only("bias correction", ADAMS).withVariant("no_bias_correction", !corrected);
  }

  /** For all but SGD: what keeps the denominator from 0. */
  public Optimizer withEps(double eps, String... weights) {
    return only("eps", ADAM, ADAMW, ADAMAX, LAMB, ADAGRAD, RMSPROP, ADADELTA)
        .with("eps", eps, weights);
  }

  /** For Lamb: a weight's norm counts up to this. At 0, the weight takes Adam's step as it is. */
  public Optimizer withMaxWeightNorm(double maxNorm, String... weights) {
    return only("greatest weight norm", LAMB).with("max_weight_norm", maxNorm, weights);
  }

  /** For Adagrad: the rate is divided by 1 plus this for each step taken. */
  public Optimizer withLearningRateDecay(double decay, String... weights) {
    return only("lr_decay", ADAGRAD).with("lr_decay", decay, weights);
  }

  /** For Adagrad: where the sum of squares starts. */
  public Optimizer withInitialAccumulator(double value, String... weights) {
    return only("initial accumulator", ADAGRAD).with("initial_accumulator_value", value, weights);
  }

  /** For RMSProp: how slowly the mean of the gradient's square forgets. */
  public Optimizer withAlpha(double alpha, String... weights) {
    return only("alpha", RMSPROP).withShare("alpha", alpha, weights);
  }

  /** For RMSProp: divides by the gradient's deviation from its mean. */
  public Optimizer withCentered(boolean centered) {
    return only("centered form", RMSPROP).withVariant("centered", centered);
  }

  /** For Adadelta: how slowly its means forget. */
  public Optimizer withRho(double rho, String... weights) {
    return only("rho", ADADELTA).withShare("rho", rho, weights);
  }

  /**
   * Promises that settings will not change, so that they are folded into the graph, and cost
   * nothing at 0. The session refuses another value.
   *
   * @param names as in PyTorch, such as {@code lr} and {@code weight_decay}; none for all that have
   *     been given so far
   */
  public Optimizer withConstant(String... names) {
    return new Optimizer(settings.withConstants(List.of(names)), schedule);
  }

  HyperParameters settings() {
    return settings;
  }

  private Optimizer with(String name, double value, String... weights) {
    require(Double.isFinite(value) && value >= 0, name, "a number of at least 0", value);
    return new Optimizer(
        settings.with(new HyperParameters.Setting(name, List.of(weights), value)), schedule);
  }

  private Optimizer withPositive(String name, double value, String... weights) {
    require(value > 0, name, "above 0", value);
    return with(name, value, weights);
  }

  private Optimizer withShare(String name, double value, String... weights) {
    require(value >= 0 && value <= 1, name, "from 0 to 1", value);
    return with(name, value, weights);
  }

  private Optimizer withVariant(String name, boolean on) {
    return new Optimizer(settings.withVariant(name, on), schedule);
  }

  private static void require(boolean holds, String name, String expected, double value) {
    if (!holds) {
      throw new InvalidInputException(name + " must be " + expected + ", not " + value);
    }
  }

  private Optimizer only(String setting, String... rules) {
    if (!List.of(rules).contains(rule())) {
      throw new InvalidInputException(
          "%s has no %s; that is a setting of %s"
              .formatted(rule(), setting, String.join(", ", rules)));
    }
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optimizer optimizer
        && settings.equals(optimizer.settings)
        && schedule.equals(optimizer.schedule);
  }

  @Override
  public int hashCode() {
    return Objects.hash(settings, schedule);
  }

  @Override
  public String toString() {
    return settings + (schedule.equals(LearningRateSchedule.constant()) ? "" : " on " + schedule);
  }
}
