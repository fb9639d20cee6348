package io.benday.tile.elementwise;

import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Finds where a formula's results go, and adds the compute set that puts them there. */
public final class Mapper {
  /** An operand whose layout the result could take. */
  private record Candidate(TileTensor operand, SortedMap<Integer, List<Indices>> regions) {
    static final Comparator<Candidate> BEST_FIRST =
        Comparator.comparingLong(Candidate::mostOnATile)
            .thenComparingInt(each -> -each.regions.size())
            .thenComparingInt(each -> each.regions.values().stream().mapToInt(List::size).sum());

    long mostOnATile() {
      return regions.values().stream()
          .mapToLong(onTile -> onTile.stream().mapToLong(Indices::size).sum())
          .max()
          .orElse(0);
    }
  }

  private final TileGraph graph;
  private final Formula formula;
  private final Shortcuts shortcuts;
  private final Sequence program;
  private final String name;

  public Mapper(TileGraph graph, Formula formula, Sequence program, String name) {
    this(graph, formula, Shortcuts.NONE, program, name);
  }

  public Mapper(
      TileGraph graph, Formula formula, Shortcuts shortcuts, Sequence program, String name) {
    this.graph = graph;
    this.formula = formula;
    this.shortcuts = shortcuts;
    this.program = program;
    this.name = name;
  }

  public TileTensor toNew(List<TileTensor> operands) {
    Shape shape = commonShape(operands);
    Optional<Candidate> like =
        operands.stream()
            .filter(each -> each.size() == shape.size() && !each.containsAliases())
            .filter(each -> each.constantScalar().isEmpty())
            .distinct()
            .map(each -> new Candidate(each, graph.regions(each)))
            .min(Candidate.BEST_FIRST);
    TileTensor result;
    if (like.isPresent() && shape.size() > 0) {
      result = graph.addClone(name, formula.resultType(), like.get().operand).reshape(shape);
    } else {
      result = graph.addVariable(name, new TensorType(formula.resultType(), shape));
      graph.mapLinearlyInTurn(result);
    }
    // A clone has its model's order, with one region on each tile.
    SortedMap<Integer, List<Indices>> regions =
        like.map(Candidate::regions).orElseGet(() -> graph.regions(result));
    add(result, regions, Spreader.Writing.NEW, operands);
    return result;
  }

  /** Writes over the first operand. */
  public void inPlace(List<TileTensor> operands) {
    TileTensor target = operands.getFirst();
    requireWritable(target);
    TensorType type = new TensorType(formula.resultType(), commonShape(operands));
    if (type.dataType() != target.dataType() || type.shape().size() != target.size()) {
      throw new IllegalArgumentException(
          "'%s' gives %s, which cannot be written over %s".formatted(name, type, target));
    }
    if (operands.stream().skip(1).anyMatch(target::intersects)) {
      // One vertex could overwrite what another has yet to read.
      program.add(Program.copy(toNew(operands), target));
    } else {
      add(target.reshape(type.shape()), graph.regions(target), Spreader.Writing.IN_PLACE, operands);
    }
  }

  /** Writes a formula without operands. */
  public void over(TileTensor target) {
    requireWritable(target);
    add(target, graph.regions(target), Spreader.Writing.OVER, List.of());
  }

  private void add(
      TileTensor result,
      SortedMap<Integer, List<Indices>> regions,
      Spreader.Writing writing,
      List<TileTensor> operands) {
    if (result.size() > 0) {
      Spreader spreader = new Spreader(graph, formula, shortcuts, result, writing, operands);
      program.add(Program.execute(spreader.spread(name, regions)));
    }
  }

  private void requireWritable(TileTensor target) {
    if (!target.isWritable()) {
      throw new IllegalArgumentException(
          "'%s' cannot write over %s, which holds a constant or an element twice"
              .formatted(name, target));
    }
  }

  private static Shape commonShape(List<TileTensor> operands) {
    return operands.stream().map(TileTensor::shape).reduce(Shape::broadcast).orElseThrow();
  }
}
