package io.benday.devices.ipusim.kernels.reduce;

import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.Slicing;

/**
 * A way to name places in data, which a gather and its scatter share, in {@link Slicing}'s terms.
 */
sealed interface Indexing {
  /** Returns that of a node whose input 1 holds the indices. */
  static Indexing of(Operands operands, Shape data) {
    Shape indices = operands.shape(1);
    long axis = operands.attributes().getInt("axis", 0);
    return switch (Nodes.opOf(operands)) {
      case "GatherND", "ScatterND" ->
          Rows.ofTuples(data, indices, (int) operands.attributes().getInt("batch_dims", 0));
      case "GatherElements", "ScatterElements" -> new Elements(indices, data.axis(axis));
      default -> Rows.along(data, indices, data.axis(axis));
    };
  }

  /** Adds a variable for the data, laid out as a table. */
  TileTensor create(TileGraph graph, TensorType data, String name);

  TileTensor table(TileTensor data);

  TileTensor lookups(TileTensor indices);

  /** Shows what is gathered or scattered as a row for each lookup. */
  TileTensor rows(TileTensor named);

  /** Undoes {@link #rows}, but for the shape. */
  TileTensor named(TileTensor rows);

  default TileTensor gather(ReductionSteps steps, TileTensor data, TileTensor indices) {
    return named(
        Slicing.multiSlice(
            steps.graph(), table(data), lookups(indices), steps.program(), steps.name("slice")));
  }

  /** Indices name whole rows, so that reshaping is enough. */
  record Rows(Shape table, Shape lookups) implements Indexing {
    static Rows along(Shape data, Shape indices, int axis) {
      return new Rows(tableOf(data, axis, axis + 1), Shape.of(1, indices.size(), 1));
    }

    static Rows ofTuples(Shape data, Shape indices, int batchAxes) {
      long tuples = indices.size(batchAxes, indices.rank() - 1);
      return new Rows(
          tableOf(data, batchAxes, batchAxes + (int) indices.dim(-1)),
          Shape.of(indices.size(0, batchAxes), tuples, indices.dim(-1)));
    }

    private static Shape tableOf(Shape data, int from, int to) {
      return Shape.of(data.size(0, from))
          .concat(data.slice(from, to))
          .concat(Shape.of(data.size(to, data.rank())));
    }

    @Override
    public TileTensor create(TileGraph graph, TensorType data, String name) {
      return Slicing.createTable(graph, data.withShape(table), name).reshape(data.shape());
    }

    @Override
    public TileTensor table(TileTensor data) {
      return data.reshape(table);
    }

    @Override
    public TileTensor lookups(TileTensor indices) {
      return indices.reshape(lookups);
    }

    @Override
    public TileTensor rows(TileTensor named) {
      return named.reshape(table.dim(0), lookups.dim(1), table.dim(-1));
    }

    @Override
    public TileTensor named(TileTensor rows) {
      return rows;
    }
  }

  /** Each index names one element along an axis, so all other axes make up the batch. */
  record Elements(Shape indices, int axis) implements Indexing {
    @Override
    public TileTensor create(TileGraph graph, TensorType data, String name) {
      TileTensor table = Slicing.createTable(graph, data.withShape(asBatch(data.shape())), name);
      return fromBatch(table, data.shape());
    }

    /** The indices may be shorter than the data along any axis. */
    @Override
    public TileTensor table(TileTensor data) {
      return rows(data.slice(new long[data.rank()], indices.withDim(axis, data.dim(axis)).dims()));
    }

    @Override
    public TileTensor lookups(TileTensor given) {
      return rows(given);
    }

    @Override
    public TileTensor rows(TileTensor named) {
      Shape around = Rows.tableOf(named.shape(), axis, axis + 1);
      return named.reshape(around).dimShuffle(0, 2, 1).reshape(asBatch(named.shape()));
    }

    @Override
    public TileTensor named(TileTensor rows) {
      return fromBatch(rows, indices);
    }

    private Shape asBatch(Shape shape) {
      return Shape.of(shape.withDim(axis, 1).size(), shape.dim(axis), 1);
    }

    private TileTensor fromBatch(TileTensor batch, Shape shape) {
      Shape around = Rows.tableOf(shape, axis, axis + 1);
      return batch
          .reshape(around.dim(0), around.dim(2), around.dim(1))
          .dimShuffle(0, 2, 1)
          .reshape(shape);
    }
  }
}
