package io.benday.tile.slicing;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.Slicing;
import io.benday.tile.reduce.Arithmetic;
import io.benday.tile.reduce.Block;
import io.benday.tile.reduce.ReduceCycles;
import java.util.List;

/** A vertex whose fields are the indices, a block of the table, and a row for each lookup. */
sealed interface LookupVertex extends Vertex {
  /** What a vertex is given: the lookups of some of a batch, and a block to look them up in. */
  record Work(RowNames names, DataType type, Block block, int lookups) {
    /** Takes where a row starts in the block, and where its lookup's row does. */
    interface Hit {
      void visit(long inBlock, long inLookups);
    }

    int width() {
      return block.length(TablePlan.WIDTH);
    }

    int[] rows(Tensor indices) {
      return names.rows(indices, block.length(TablePlan.BATCH), lookups);
    }

    /** Visits the lookups that name a row of the block. */
    void forEachHit(Tensor indices, Hit hit) {
      int[] rows = rows(indices);
      long height = block.length(TablePlan.ROWS);
      for (int lookup = 0; lookup < rows.length; lookup++) {
        long row = rows[lookup] - block.from(TablePlan.ROWS);
        if (row >= 0 && row < height) {
          hit.visit((lookup / lookups * height + row) * width(), (long) lookup * width());
        }
      }
    }
  }

  Work work();

  /** Cycles cannot depend on the data, so every lookup is taken to name a row of this block. */
  @Override
  default long cycles(Target target) {
    long rows = (long) work().block.length(TablePlan.BATCH) * work().lookups;
    long vectors = rows * ReduceCycles.vectors(target, work().type, work().width());
    return ReduceCycles.of(1, rows, vectors, ReduceCycles.PLAIN);
  }

  /** Copies out the rows that the block has, and gives zeros for the others. */
  record Slice(Work work) implements LookupVertex {
    @Override
    public String kind() {
      return "MultiSlice";
    }

    @Override
    public void compute(List<Tensor> fields) {
      Tensor found = fields.get(2);
      found.bytes().fill((byte) 0);
      work.forEachHit(
          fields.get(0), (from, to) -> found.copyFrom(to, fields.get(1), from, work.width()));
    }
  }

  /**
   * Has in place of a block what each part of the rows found, and takes for each lookup the answer
   * of the part that has its row.
   */
  record Pick(Work work, long rowParts) implements LookupVertex {
    @Override
    public String kind() {
      return "MultiSlicePick";
    }

    @Override
    public void compute(List<Tensor> fields) {
      int[] rows = work.rows(fields.get(0));
      long width = work.width();
      for (int lookup = 0; lookup < rows.length; lookup++) {
        long part = ((rows[lookup] + 1L) * rowParts - 1) / work.block.length(TablePlan.ROWS);
        fields
            .get(2)
            .copyFrom(lookup * width, fields.get(1), (part * rows.length + lookup) * width, width);
      }
    }
  }

  /** Changes the rows that the block has. */
  record Change(Work work, Slicing.Update update) implements LookupVertex {
    @Override
    public String kind() {
      return "MultiUpdate";
    }

    @Override
    public void compute(List<Tensor> fields) {
      Tensor table = fields.get(1);
      Tensor updates = fields.get(2);
      work.forEachHit(
          fields.get(0),
          (to, from) -> {
            switch (update) {
              case REPLACE -> table.copyFrom(to, updates, from, work.width());
              case ADD -> combine(Reduction.ADD, table, to, updates, from);
              case MUL -> combine(Reduction.MUL, table, to, updates, from);
              case MAX -> combine(Reduction.MAX, table, to, updates, from);
              case MIN -> combine(Reduction.MIN, table, to, updates, from);
            }
          });
    }

    private void combine(Reduction op, Tensor table, long to, Tensor updates, long from) {
      for (int i = 0; i < work.width(); i++) {
        if (work.type.isFloating()) {
          table.setDouble(
              to + i,
              Arithmetic.accumulate(op, table.getDouble(to + i), updates.getDouble(from + i)));
        } else {
          table.setLong(
              to + i,
              Arithmetic.accumulate(
                  op, work.type, table.getLong(to + i), updates.getLong(from + i)));
        }
      }
    }
  }
}
