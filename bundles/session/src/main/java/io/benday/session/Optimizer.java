package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.session.train.Goal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How gradients change the weights. Immutable. Meanings and defaults are PyTorch's. */
public final class Optimizer {
  private static final String SGD = "sgd";
  private static final String ADAM = "adam";
  private static final String ADAMW = "adamw";
  private static final String LEARNING_RATE = "lr";
  private static final String MOMENTUM = "momentum";
  private static final String DAMPENING = "dampening";
  private static final String NESTEROV = "nesterov";

  private final String rule;
  private final Map<String, Double> hyperParameters;
  private final Set<String> variants;

  private Optimizer(String rule, Map<String, Double> hyperParameters, Set<String> variants) {
    this.rule = rule;
    this.hyperParameters = Collections.unmodifiableMap(new TreeMap<>(hyperParameters));
    this.variants = variants;
  }

  /** Stochastic gradient descent, with no momentum and no weight decay. */
  public static Optimizer sgd(double learningRate) {
    return of(SGD, learningRate);
  }

  /** Adam, with betas 0.9 and 0.999, eps 1e-8 and no weight decay. */
  public static Optimizer adam(double learningRate) {
    return of(ADAM, learningRate).withAdamDefaults();
  }

  /** Adam whose weight decay, 0.01 at first, shrinks the weights and bypasses the moments. */
  public static Optimizer adamW(double learningRate) {
    return of(ADAMW, learningRate).withAdamDefaults().withWeightDecay(0.01);
  }

  private static Optimizer of(String rule, double learningRate) {
    return new Optimizer(rule, Map.of(), Set.of()).withLearningRate(learningRate);
  }

  private Optimizer withAdamDefaults() {
    return withBetas(0.9, 0.999).withEps(1e-8);
  }

  public double learningRate() {
    return Objects.requireNonNull(hyperParameters.get(LEARNING_RATE));
  }

  public Optimizer withLearningRate(double learningRate) {
    return with(LEARNING_RATE, learningRate);
  }

  public Optimizer withWeightDecay(double decay) {
    return withUnlessZero("weight_decay", decay);
  }

  /** For SGD. */
  public Optimizer withMomentum(double momentum) {
    requireRule(MOMENTUM, SGD);
    return withUnlessZero(MOMENTUM, momentum);
  }

  /** For SGD with momentum. It does not apply to the first step. */
  public Optimizer withDampening(double dampening) {
    requireRule(DAMPENING, SGD);
    return withUnlessZero(DAMPENING, dampening);
  }

  /** For SGD with momentum and no dampening. */
  public Optimizer withNesterov(boolean nesterov) {
    requireRule(NESTEROV, SGD);
    return new Optimizer(rule, hyperParameters, nesterov ? Set.of(NESTEROV) : Set.of());
  }

  /** For Adam and AdamW: how slowly the means of the gradient and of its square forget. */
  public Optimizer withBetas(double beta1, double beta2) {
    requireRule("betas", ADAM, ADAMW);
    if (beta1 >= 1 || beta2 >= 1) {
      throw new InvalidInputException("betas must be below 1, not " + beta1 + " and " + beta2);
    }
    return with("beta1", beta1).with("beta2", beta2);
  }

  /** For Adam and AdamW: what is added to the denominator. */
  public Optimizer withEps(double eps) {
    requireRule("eps", ADAM, ADAMW);
    return with("eps", eps);
  }

  Goal goal(String loss) {
    if (variants.contains(NESTEROV)
        && (!hyperParameters.containsKey(MOMENTUM) || hyperParameters.containsKey(DAMPENING))) {
      throw new InvalidInputException("nesterov needs a momentum above 0, and no dampening");
    }
    return new Goal(loss, rule, hyperParameters, variants);
  }

  private Optimizer with(String name, double value) {
    if (!Double.isFinite(value) || value < 0) {
      throw new InvalidInputException(name + " must be a number of at least 0, not " + value);
    }
    Map<String, Double> changed = new HashMap<>(hyperParameters);
    changed.put(name, value);
    return new Optimizer(rule, changed, variants);
  }

  private Optimizer withUnlessZero(String name, double value) {
    if (value != 0) {
      return with(name, value);
    }
    Map<String, Double> changed = new HashMap<>(hyperParameters);
    changed.remove(name);
    return new Optimizer(rule, changed, variants);
  }

  private void requireRule(String setting, String... rules) {
    if (!List.of(rules).contains(rule)) {
      throw new InvalidInputException(
          "%s has no %s; that is a setting of %s"
              .formatted(rule, setting, String.join(" and ", rules)));
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optimizer optimizer
        && rule.equals(optimizer.rule)
        && hyperParameters.equals(optimizer.hyperParameters)
        && variants.equals(optimizer.variants);
  }

  @Override
  public int hashCode() {
    return Objects.hash(rule, hyperParameters, variants);
  }

  @Override
  public String toString() {
    return rule + hyperParameters + (variants.isEmpty() ? "" : variants.toString());
  }
}
