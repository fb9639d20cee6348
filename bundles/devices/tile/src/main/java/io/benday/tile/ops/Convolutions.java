package io.benday.tile.ops;

import static io.benday.tile.linear.Contraction.COLUMNS;
import static io.benday.tile.linear.Contraction.GROUPS;
import static io.benday.tile.linear.Contraction.ROWS;
import static io.benday.tile.linear.Contraction.SUMMED;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.linear.Contraction;
import io.benday.tile.linear.Layouts;
import io.benday.tile.linear.Multiplication;
import io.benday.tile.linear.Operand;
import io.benday.tile.linear.Partition;
import io.benday.tile.linear.Planner;
import io.benday.tile.linear.Slide;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Convolutions and their gradients, with the channels before the spatial axes. Operands may have
 * any layout, but those that the {@code create} methods give need the least exchange.
 */
public final class Convolutions {
  /** What is computed. Each is a convolution itself, in which the axes trade roles. */
  public enum Pass {
    /** The output, from the input and the weights. */
    FORWARD,
    /** The input's gradient, from the output's gradient and the weights. */
    INPUT_GRADIENT,
    /** The weights' gradient, from the input and the output's gradient. */
    WEIGHT_GRADIENT
  }

  /** A pass as a contraction, and the shapes that its operands have for the caller. */
  private record Form(Contraction sum, Shape left, Shape right, Shape result) {}

  private Convolutions() {}

  /**
   * Returns the output, of shape {@link ConvParams#output} and with no bias.
   *
   * @throws InvalidInputException if an operand has another type or shape than the parameters say
   */
  public static TileTensor convolve(
      TileGraph graph,
      TileTensor input,
      TileTensor weights,
      ConvParams params,
      ProductOptions options,
      Sequence program,
      String name) {
    return run(graph, formOf(params, Pass.FORWARD), input, weights, options, program, name);
  }

  /** Returns the gradient of the input, which is also a transposed convolution. */
  public static TileTensor inputGradient(
      TileGraph graph,
      TileTensor outputGradient,
      TileTensor weights,
      ConvParams params,
      ProductOptions options,
      Sequence program,
      String name) {
    Form form = formOf(params, Pass.INPUT_GRADIENT);
    return run(graph, form, outputGradient, weights, options, program, name);
  }

  /**
   * Returns the gradient of the weights, summed over the batch, of shape {@link
   * ConvParams#weights}.
   */
  public static TileTensor weightGradient(
      TileGraph graph,
      TileTensor outputGradient,
      TileTensor input,
      ConvParams params,
      ProductOptions options,
      Sequence program,
      String name) {
    Form form = formOf(params, Pass.WEIGHT_GRADIENT);
    return run(graph, form, input, outputGradient, options, program, name);
  }

  /** Returns the plan that a pass follows. */
  public static ProductPlan plan(
      TileGraph graph, ConvParams params, Pass pass, ProductOptions options) {
    return ProductPlan.of(graph, formOf(params, pass).sum, options);
  }

  /** Adds a variable to be the input of {@link #convolve}, spread over the tiles that read it. */
  public static TileTensor createInput(
      TileGraph graph, ConvParams params, ProductOptions options, String name) {
    return create(graph, formOf(params, Pass.FORWARD), Operand.LEFT, options, name);
  }

  /** Adds a variable to be the weights of {@link #convolve}, spread likewise. */
  public static TileTensor createWeights(
      TileGraph graph, ConvParams params, ProductOptions options, String name) {
    return create(graph, formOf(params, Pass.FORWARD), Operand.RIGHT, options, name);
  }

  /** Adds a variable to be the first operand of {@link #inputGradient}. */
  public static TileTensor createOutputGradient(
      TileGraph graph, ConvParams params, ProductOptions options, String name) {
    return create(graph, formOf(params, Pass.INPUT_GRADIENT), Operand.LEFT, options, name);
  }

  /** Adds a variable to be the weights of {@link #inputGradient}. */
  public static TileTensor createInputGradientWeights(
      TileGraph graph, ConvParams params, ProductOptions options, String name) {
    return create(graph, formOf(params, Pass.INPUT_GRADIENT), Operand.RIGHT, options, name);
  }

  private static TileTensor run(
      TileGraph graph,
      Form form,
      TileTensor left,
      TileTensor right,
      ProductOptions options,
      Sequence program,
      String name) {
    TensorType leftType = new TensorType(form.sum.type(), form.left);
    TensorType rightType = new TensorType(form.sum.type(), form.right);
    if (!left.type().equals(leftType) || !right.type().equals(rightType)) {
      throw new InvalidInputException(
          "the parameters of convolution '%s' are for %s and %s, but it is given %s and %s"
              .formatted(name, leftType, rightType, left, right));
    }
    Partition plan = Planner.plan(graph, form.sum, options.availableMemory());
    return new Multiplication(graph, form.sum, plan, program, name)
        .of(left, right, options.resultOf(form.sum.type()))
        .reshape(form.result);
  }

  private static TileTensor create(
      TileGraph graph, Form form, Operand operand, ProductOptions options, String name) {
    Shape shape = operand == Operand.LEFT ? form.left : form.right;
    TileTensor variable = graph.addVariable(name, new TensorType(form.sum.type(), shape));
    Layouts.map(
        graph,
        form.sum,
        Planner.plan(graph, form.sum, options.availableMemory()),
        operand,
        variable.reshape(form.sum.dims(operand)),
        Layouts.Repeats.NONE);
    return variable;
  }

  private static Form formOf(ConvParams params, Pass pass) {
    long batch = params.input().dim(0);
    long channels = params.weights().dim(1);
    long filters = params.weights().dim(0) / params.groups();
    List<Integer> images = List.of(ROWS, GROUPS, SUMMED);
    List<Integer> results = List.of(ROWS, GROUPS, COLUMNS);
    return switch (pass) {
      case FORWARD ->
          new Form(
              new Contraction(
                  params.type(),
                  params.groups(),
                  /* rows= */ batch,
                  /* columns= */ filters,
                  /* summed= */ channels,
                  slides(params, UnaryOperator.identity()),
                  Contraction.ordersOf(images, List.of(GROUPS, COLUMNS, SUMMED), results)),
              params.input(),
              params.weights(),
              params.output());
      case INPUT_GRADIENT ->
          new Form(
              new Contraction(
                  params.type(),
                  params.groups(),
                  /* rows= */ batch,
                  /* columns= */ channels,
                  /* summed= */ filters,
                  slides(params, Slide::forInputGradient),
                  Contraction.ordersOf(images, List.of(GROUPS, SUMMED, COLUMNS), results)),
              params.output(),
              params.weights(),
              params.input());
      case WEIGHT_GRADIENT ->
          new Form(
              new Contraction(
                  params.type(),
                  params.groups(),
                  /* rows= */ channels,
                  /* columns= */ filters,
                  /* summed= */ batch,
                  slides(params, Slide::forWeightGradient),
                  Contraction.ordersOf(
                      List.of(SUMMED, GROUPS, ROWS),
                      List.of(SUMMED, GROUPS, COLUMNS),
                      List.of(GROUPS, COLUMNS, ROWS))),
              params.input(),
              params.output(),
              params.weights());
    };
  }

  private static List<Slide> slides(ConvParams params, UnaryOperator<Slide> forPass) {
    return IntStream.range(0, params.window().rank())
        .mapToObj(axis -> forPass.apply(Slide.forward(params.window(), axis)))
        .toList();
  }
}
