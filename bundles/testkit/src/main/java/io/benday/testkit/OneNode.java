package io.benday.testkit;

import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A graph that starts as one node, with data for its inputs and the node's types inferred. */
record OneNode(OpCatalog ops, Graph graph, Node node, Map<Value, Datum> fed) {
  /** How much of an input the compiler sees. */
  enum Known {
    DATA("its data known"),
    SHAPE("its data unknown"),
    LAST_DIMENSIONS("its first dimension unknown"),
    RANK("its dimensions unknown"),
    ELEMENT_TYPE("its rank unknown"),
    NOTHING("its type unknown");

    final String description;

    Known(String description) {
      this.description = description;
    }

    Value declare(Graph graph, String name, Tensor data) {
      TensorType type = data.type();
      Shape shape = data.shape();
      return switch (this) {
        case DATA -> graph.addConstant(name, data);
        case SHAPE -> graph.addInput(name, type);
        case LAST_DIMENSIONS ->
            graph.addInput(
                name, shape.rank() == 0 ? type : type.withShape(shape.withDim(0, Shape.UNKNOWN)));
        case RANK -> graph.addInput(name, type.withShape(Shape.ofRank(shape.rank())));
        case ELEMENT_TYPE -> graph.addInput(name, type.withShape(Shape.UNRANKED));
        case NOTHING -> graph.addInput(name, ValueType.unknown());
      };
    }
  }

  /** All that makes up the node, but for its inputs. */
  record Call(OpCatalog ops, OpId op, Attributes attributes, int outputCount) {
    OneNode on(List<@Nullable Tensor> inputs, List<Known> known) {
      Graph graph = new Graph();
      Map<Value, Datum> fed = new HashMap<>();
      List<@Nullable Value> operands = new ArrayList<>();
      for (int index = 0; index < inputs.size(); index++) {
        Tensor data = inputs.get(index);
        Value operand = null;
        if (data != null) {
          operand = known.get(index).declare(graph, "input" + index, data);
          fed.put(operand, data);
        }
        operands.add(operand);
      }
      return new OneNode(ops, graph, addTo(graph, operands), fed);
    }

    Node addTo(Graph graph, List<@Nullable Value> operands) {
      List<String> names = IntStream.range(0, outputCount).mapToObj(i -> "output" + i).toList();
      Node node = graph.addNode(op, attributes, operands, names);
      node.outputs().forEach(graph::addOutput);
      ops.inferTypes(node);
      return node;
    }
  }

  List<Value> outputs() {
    return graph.outputs().stream().map(Graph.Output::value).toList();
  }

  List<Datum> evaluate() {
    return evaluate(outputs());
  }

  List<Datum> evaluate(List<Value> wanted) {
    return new Evaluator(ops).evaluate(Scheduler.quickSchedule(graph), fed, wanted);
  }
}
