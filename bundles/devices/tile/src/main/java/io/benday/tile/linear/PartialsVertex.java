package io.benday.tile.linear;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import io.benday.tile.reduce.ReduceCycles;
import java.util.List;

/** Adds up the partial sums that several tiles made. Its fields are [parts, size] and [size]. */
record PartialsVertex(DataType partials, long parts, long size) implements Vertex {
  @Override
  public String kind() {
    return "ConvPartialsAdd";
  }

  @Override
  public long cycles(Target target) {
    long vectors = ReduceCycles.vectors(target, partials, size);
    return ReduceCycles.of(vectors, parts, parts * vectors, ReduceCycles.PLAIN);
  }

  @Override
  public void compute(List<Tensor> fields) {
    Tensor terms = fields.get(0);
    Tensor sums = fields.get(1);
    for (long at = 0; at < size; at++) {
      if (partials.isFloating()) {
        double sum = 0;
        for (long part = 0; part < parts; part++) {
          sum += terms.getDouble(part * size + at);
        }
        sums.setDouble(at, sum);
      } else {
        long sum = 0;
        for (long part = 0; part < parts; part++) {
          sum += terms.getLong(part * size + at);
        }
        sums.setLong(at, sum);
      }
    }
  }
}
