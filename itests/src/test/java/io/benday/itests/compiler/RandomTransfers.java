package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A random model of loads, stores and arithmetic, with what running it in order must give. */
final class RandomTransfers {
  private static final int BUFFERS = 3;
  private static final int NODES = 24;
  private static final float INPUT = 0.5f;

  private final Graph graph = new Graph();
  private final List<Value> values = new ArrayList<>();
  private final List<Float> expected = new ArrayList<>();
  private final float[] buffers = new float[BUFFERS];
  private final Random random;

  RandomTransfers(long seed) {
    random = new Random(seed);
    note(graph.addInput("x", TensorType.of(DataType.FLOAT32, 1)), INPUT);
    for (int id = 0; id < BUFFERS; id++) {
      buffers[id] = firstData(id);
      load(id);
    }
    for (int count = 0; count < NODES; count++) {
      int id = random.nextInt(BUFFERS);
      switch (random.nextInt(5)) {
        case 0, 1 -> load(id);
        case 2, 3 -> store(id);
        default -> add();
      }
    }
    values.subList(1, values.size()).forEach(graph::addOutput);
  }

  private static float firstData(int id) {
    return 100 * (id + 1);
  }

  private void load(int id) {
    Attributes type = Attributes.NONE.with("shape", new long[] {1}).with("data_type", 11);
    Value like =
        random.nextBoolean()
            ? values.get(random.nextInt(values.size()))
            : node(OpId.graphcore("Init"), type, List.of(), 1).output(0);
    note(node(OpId.graphcore("RemoteLoad"), buffer(id), List.of(like), 1).output(0), buffers[id]);
  }

  private void store(int id) {
    int source = random.nextInt(values.size());
    node(OpId.graphcore("RemoteStore"), buffer(id), List.of(values.get(source)), 0);
    buffers[id] = expected.get(source);
  }

  private void add() {
    int left = random.nextInt(values.size());
    int right = random.nextInt(values.size());
    List<Value> terms = List.of(values.get(left), values.get(right));
    note(
        node(OpId.onnx("Add"), Attributes.NONE, terms, 1).output(0),
        expected.get(left) + expected.get(right));
  }

  private static Attributes buffer(int id) {
    return Attributes.NONE.with("bufferid", id);
  }

  /** Priorities pull against the written order. */
  private Node node(OpId op, Attributes attributes, List<Value> inputs, int outputs) {
    Node node =
        graph.addNode(op, attributes, inputs, Collections.nCopies(outputs, graph.freshName("v")));
    node.setSettings(node.settings().withPriority(random.nextInt(4) == 0 ? random.nextInt(3) : 0));
    return node;
  }

  private void note(Value value, float number) {
    values.add(value);
    expected.add(number);
  }

  Model model() {
    return Model.of(graph);
  }

  void check(InferenceSession session) {
    for (int id = 0; id < BUFFERS; id++) {
      session.copyToRemoteBuffer("RB_" + id, 0, Tensor.of(new float[] {firstData(id)}));
    }
    Outputs outputs = session.run(new float[] {INPUT});
    for (int index = 1; index < values.size(); index++) {
      assertThat(outputs.floats(values.get(index).name())).containsExactly(expected.get(index));
    }
    for (int id = 0; id < BUFFERS; id++) {
      assertThat(session.copyFromRemoteBuffer("RB_" + id, 0).toFloatArray())
          .containsExactly(buffers[id]);
    }
  }
}
