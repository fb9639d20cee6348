package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.error.InvalidInputException;
import io.benday.session.Optimizer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how gradients change the weights. */
public final class OptimizerFlags implements Serializable {
  private static final long serialVersionUID = 1L;

  @Option(
      names = "--optimizer",
      order = 30,
      paramLabel = "RULE",
      description =
          "sgd (the default), adam, adamw, adamax, lamb, adagrad, rmsprop or adadelta, with"
              + " PyTorch's meanings and defaults.")
  @Nullable String rule;

  @Option(
      names = "--lr",
      order = 31,
      paramLabel = "X",
      description =
          "Default: 0.001; 0.002 for adamax, 0.01 for adagrad and rmsprop, 1 for adadelta.")
  @Nullable Double learningRate;

  @Option(
      names = "--lr-for",
      order = 32,
      paramLabel = "NAME=X",
      description =
          "Another learning rate for these weights; *, ? and [0-4] are wildcards. Repeatable.")
  Map<String, Double> learningRates = new LinkedHashMap<>();

  @Option(
      names = "--momentum",
      order = 33,
      paramLabel = "X",
      description = "For sgd and rmsprop. Default: 0.")
  @Nullable Double momentum;

  @Option(names = "--nesterov", order = 34, description = "For sgd with --momentum.")
  @Nullable Boolean nesterov;

  @Option(
      names = "--dampening",
      order = 35,
      paramLabel = "X",
      description = "For sgd with --momentum. Default: 0.")
  @Nullable Double dampening;

  @Option(
      names = "--betas",
      order = 36,
      split = ",",
      hideParamSyntax = true,
      paramLabel = "X,Y",
      description = "For adam, adamw, adamax and lamb. Default: 0.9,0.999.")
  List<Double> betas = new ArrayList<>();

  @Option(
      names = "--weight-decay",
      order = 37,
      paramLabel = "X",
      description = "Default: 0, or 0.01 for adamw.")
  @Nullable Double weightDecay;

  @Option(
      names = "--eps",
      order = 38,
      paramLabel = "X",
      description = "What is added to the denominator, for every rule but sgd.")
  @Nullable Double eps;

  @Option(
      names = "--clip-norm",
      order = 39,
      paramLabel = "X",
      description = "Scale the gradients down where their joint norm is above this.")
  @Nullable Double clipNorm;

  @Option(
      names = "--loss-scale",
      order = 40,
      paramLabel = "X",
      description = "Multiply the loss by this in the backward pass, to keep small gradients.")
  @Nullable Double lossScale;

  public Optimizer optimizer() {
    Optimizer optimizer = named();
    optimizer = set(optimizer, "--lr", learningRate, Optimizer::withLearningRate);
    optimizer = set(optimizer, "--momentum", momentum, Optimizer::withMomentum);
    optimizer = set(optimizer, "--nesterov", nesterov, Optimizer::withNesterov);
    optimizer = set(optimizer, "--dampening", dampening, Optimizer::withDampening);
    optimizer = set(optimizer, "--weight-decay", weightDecay, Optimizer::withWeightDecay);
    optimizer = set(optimizer, "--eps", eps, Optimizer::withEps);
    optimizer = set(optimizer, "--clip-norm", clipNorm, Optimizer::withClipNorm);
    optimizer = set(optimizer, "--loss-scale", lossScale, Optimizer::withLossScale);
    if (!betas.isEmpty()) {
      require(betas.size() == 2, "--betas takes two numbers, like 0.9,0.999");
      optimizer = set(optimizer, "--betas", betas, (it, b) -> it.withBetas(b.get(0), b.get(1)));
    }
    for (Map.Entry<String, Double> rate : learningRates.entrySet()) {
      optimizer =
          set(
              optimizer,
              "--lr-for",
              rate.getValue(),
              (it, x) -> it.withLearningRate(x, rate.getKey()));
    }
    return optimizer;
  }

  void addTo(Settings settings) {
    settings
        .with("--optimizer", rule)
        .with("--lr", learningRate)
        .with("--lr-for", learningRates)
        .with("--momentum", momentum)
        .with("--nesterov", nesterov)
        .with("--dampening", dampening)
        .with("--betas", betas)
        .with("--weight-decay", weightDecay)
        .with("--eps", eps)
        .with("--clip-norm", clipNorm)
        .with("--loss-scale", lossScale);
  }

  private Optimizer named() {
    try {
      return Optimizer.named(Objects.requireNonNullElse(rule, "sgd"));
    } catch (InvalidInputException e) {
      throw e.at("--optimizer");
    }
  }

  private static <T> Optimizer set(
      Optimizer optimizer,
      String flag,
      @Nullable T value,
      BiFunction<Optimizer, T, Optimizer> setter) {
    try {
      return value == null ? optimizer : setter.apply(optimizer, value);
    } catch (InvalidInputException e) {
      throw e.at(flag);
    }
  }
}
