package io.benday.tile.linear;

import io.benday.tensor.DataType;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Vertex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Adds the compute sets that carry a plan out. A round makes one slab of the result: its serial
 * steps add to each tile's partial sums, and a last compute set adds those of different tiles.
 */
public final class Multiplication {
  private static final IntPredicate SUMMING = Contraction::isSummed;

  private final TileGraph graph;
  private final Contraction sum;
  private final Partition plan;
  private final Sequence program;
  private final String name;
  private final List<int[]> tiles;
  private final Map<Vertex, Vertex> vertices = new HashMap<>();

  public Multiplication(
      TileGraph graph, Contraction sum, Partition plan, Sequence program, String name) {
    this.graph = graph;
    this.sum = sum;
    this.plan = plan;
    this.program = program;
    this.name = name;
    tiles = Partition.coordinates(plan.tiles, _ -> true);
  }

  /** Takes operands of the contraction's shapes, or of any that reshape to them. */
  public TileTensor of(TileTensor leftOperand, TileTensor rightOperand, DataType resultType) {
    TileTensor result = graph.addVariable(name, resultType, sum.dims(Operand.RESULT));
    if (result.size() == 0) {
      return result;
    }
    TileTensor left = leftOperand.reshape(sum.dims(Operand.LEFT));
    TileTensor right = rightOperand.reshape(sum.dims(Operand.RIGHT));
    List<int[]> terms = Partition.coordinates(plan.steps, SUMMING);
    int parts = Partition.count(plan.tiles, SUMMING);
    for (int[] round : Partition.coordinates(plan.steps, SUMMING.negate())) {
      TileTensor slab = sum.cut(Operand.RESULT, result, plan.slab(round));
      if (parts * terms.size() == 1) {
        List<TileTensor> blocks = blocksOf(List.of(slab), round, plan.estimate.resultStays());
        if (!plan.estimate.resultStays()) {
          spread(slab);
        }
        multiply(left, right, blocks, round, /* accumulates= */ false);
      } else {
        sumInParts(left, right, slab, round, terms);
      }
    }
    return result;
  }

  private void sumInParts(
      TileTensor left, TileTensor right, TileTensor slab, int[] round, List<int[]> terms) {
    int parts = Partition.count(plan.tiles, SUMMING);
    DataType type = Contraction.partialsOf(sum.type());
    TileTensor partials = graph.addVariable(name + "/partials", type, parts, slab.size());
    List<TileTensor> slabs = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      slabs.add(partials.slice(0, part, part + 1L).reshape(slab.shape()));
    }
    List<TileTensor> blocks = blocksOf(slabs, round, /* mapping= */ true);
    for (int term = 0; term < terms.size(); term++) {
      int[] step = round.clone();
      for (int axis = 0; axis < step.length; axis++) {
        step[axis] += terms.get(term)[axis];
      }
      multiply(left, right, blocks, step, /* accumulates= */ term > 0);
    }
    ComputeSet adding = graph.addComputeSet(name + "/add partials");
    List<TileTensor> shares = spread(slab);
    long from = 0;
    for (int number = 0; number < shares.size(); number++) {
      TileTensor share = shares.get(number);
      adding.add(
          plan.tile(graph, number),
          shared(new PartialsVertex(type, parts, share.size())),
          Field.input(partials.slice(1, from, from + share.size())),
          Field.output(share));
      from += share.size();
    }
    program.add(Program.execute(adding));
  }

  /** Returns what each tile writes, given a slab for each tile along the summed axes. */
  private List<TileTensor> blocksOf(List<TileTensor> slabs, int[] round, boolean mapping) {
    List<Span> whole = plan.slab(round);
    List<TileTensor> blocks = new ArrayList<>(tiles.size());
    for (int[] tile : tiles) {
      List<Span> within = plan.block(round, tile);
      for (int axis = 0; axis < within.size(); axis++) {
        long origin = whole.get(axis).from();
        within.set(
            axis, new Span(within.get(axis).from() - origin, within.get(axis).to() - origin));
      }
      TileTensor slab = slabs.get(Partition.number(plan.tiles, SUMMING, tile));
      TileTensor block = sum.cut(Operand.RESULT, slab, within);
      if (mapping) {
        graph.setTileMapping(block, plan.tile(graph, blocks.size()));
      }
      blocks.add(block);
    }
    return blocks;
  }

  private void multiply(
      TileTensor left,
      TileTensor right,
      List<TileTensor> outputs,
      int[] step,
      boolean accumulates) {
    ComputeSet set = graph.addComputeSet(name + "/multiply");
    for (int number = 0; number < tiles.size(); number++) {
      List<Span> block = plan.block(step, tiles.get(number));
      TileTensor output = outputs.get(number);
      set.add(
          plan.tile(graph, number),
          shared(ProductVertex.of(graph.target(), sum.restrictedTo(block), accumulates)),
          Field.input(sum.cut(Operand.LEFT, left, block)),
          Field.input(sum.cut(Operand.RIGHT, right, block)),
          accumulates ? Field.inOut(output) : Field.output(output));
    }
    program.add(Program.execute(set));
  }

  /** Maps a slab in row-major order, so that its runs are long, and returns each tile's share. */
  private List<TileTensor> spread(TileTensor slab) {
    long[] bounds = Spread.bounds(graph.target(), sum.type(), slab.size(), graph.tileCount());
    List<TileTensor> shares = new ArrayList<>();
    for (int number = 0; number + 1 < bounds.length; number++) {
      shares.add(slab.select(Indices.range(bounds[number], bounds[number + 1])));
      graph.setTileMapping(shares.getLast(), plan.tile(graph, number));
    }
    return shares;
  }

  private Vertex shared(Vertex vertex) {
    return vertices.computeIfAbsent(vertex, _ -> vertex);
  }
}
