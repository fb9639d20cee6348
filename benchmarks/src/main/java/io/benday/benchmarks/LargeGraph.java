package io.benday.benchmarks;

import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Kinds of graph that can have any number of nodes, none of which a pass can fold away. */
enum LargeGraph {
  /** Each node reads the one before. */
  CHAIN {
    @Override
    Value build(Builder builder, Value input, int nodes, Random random) {
      List<String> ops = List.of("Sigmoid", "Tanh", "Exp", "Softmax");
      Value last = input;
      for (int index = 0; index < nodes; index++) {
        last = builder.apply(ops.get(index % ops.size()), last);
      }
      return last;
    }
  },

  /** All nodes read one value, and a last one reads them all. */
  FAN_OUT {
    @Override
    Value build(Builder builder, Value input, int nodes, Random random) {
      Value shared = builder.apply("Tanh", input);
      List<Value> terms = new ArrayList<>();
      for (int index = 2; index < nodes; index++) {
        terms.add(builder.mul(shared, builder.weight("w" + index, weights(random, 1))));
      }
      return builder.op(OpId.onnx("Sum"), terms).output();
    }
  },

  /** Blocks of a product, a bias, an activation and a skip connection. */
  RESIDUAL {
    @Override
    Value build(Builder builder, Value input, int nodes, Random random) {
      Value last = input;
      for (int block = 0; block < nodes / 4; block++) {
        Value product =
            builder.apply("MatMul", last, builder.weight("w" + block, weights(random, WIDTH)));
        Value biased = builder.add(product, builder.weight("b" + block, weights(random, 1)));
        last = builder.add(last, builder.apply("Relu", biased));
      }
      return last;
    }
  };

  static final int WIDTH = 8;

  abstract Value build(Builder builder, Value input, int nodes, Random random);

  /** Returns a model with that many nodes, which should be a multiple of 4. */
  Model model(Benday benday, int nodes) {
    Builder builder = benday.builder();
    Value input = builder.input("x", DataType.FLOAT32, 2, WIDTH);
    builder.output("y", build(builder, input, nodes, new Random(1)));
    return builder.build();
  }

  private static Tensor weights(Random random, int rows) {
    float[] data = new float[rows * WIDTH];
    for (int index = 0; index < data.length; index++) {
      data[index] = (random.nextFloat() - 0.5f) / 100;
    }
    return Tensor.of(data, rows, WIDTH);
  }
}
