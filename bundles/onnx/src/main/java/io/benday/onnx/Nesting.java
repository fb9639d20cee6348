package io.benday.onnx;

import io.benday.error.UnsupportedModelException;
import io.benday.io.Limit;
import io.benday.onnx.wire.Wire;
import org.jspecify.annotations.Nullable;

/** The kinds of message that lie on a path from a file's root to some tensor's raw data. */
enum Nesting {
  MODEL,
  FUNCTION,
  GRAPH,
  NODE,
  ATTRIBUTE,
  SPARSE_TENSOR,
  CONTAINER,
  MAPPING,
  TENSOR,
  RAW_DATA;

  /** A subgraph takes three messages and a type inside it two, with a few more at both ends. */
  static int deepestMessage() {
    return 5 * (int) Math.min(Limit.NESTING.get(), Integer.MAX_VALUE / 8) + 10;
  }

  static UnsupportedModelException tooDeep() {
    return Limit.NESTING.exceeded(
        "the depth of subgraphs or types is " + (Limit.NESTING.get() + 1) + " or more");
  }

  /** Returns what a field of this message holds, or null if no raw data can be inside it. */
  @Nullable Nesting child(int field) {
    return switch (this) {
      case MODEL ->
          switch (field) {
            case Wire.Model.GRAPH_FIELD_NUMBER -> GRAPH;
            case Wire.Model.FUNCTIONS_FIELD_NUMBER -> FUNCTION;
            default -> null;
          };
      case FUNCTION ->
          switch (field) {
            case Wire.Function.NODES_FIELD_NUMBER -> NODE;
            case Wire.Function.DEFAULTS_FIELD_NUMBER -> ATTRIBUTE;
            default -> null;
          };
      case GRAPH ->
          switch (field) {
            case Wire.Graph.NODES_FIELD_NUMBER -> NODE;
            case Wire.Graph.INITIALIZERS_FIELD_NUMBER -> TENSOR;
            case Wire.Graph.SPARSE_INITIALIZERS_FIELD_NUMBER -> SPARSE_TENSOR;
            default -> null;
          };
      case NODE -> field == Wire.Node.ATTRIBUTES_FIELD_NUMBER ? ATTRIBUTE : null;
      case ATTRIBUTE ->
          switch (field) {
            case Wire.Attribute.TENSOR_FIELD_NUMBER -> TENSOR;
            case Wire.Attribute.GRAPH_FIELD_NUMBER -> GRAPH;
            case Wire.Attribute.SPARSE_TENSOR_FIELD_NUMBER -> SPARSE_TENSOR;
            default -> null;
          };
      case SPARSE_TENSOR ->
          switch (field) {
            case Wire.SparseTensor.VALUES_FIELD_NUMBER, Wire.SparseTensor.INDICES_FIELD_NUMBER ->
                TENSOR;
            default -> null;
          };
      case CONTAINER ->
          switch (field) {
            case Wire.Container.TENSORS_FIELD_NUMBER -> TENSOR;
            case Wire.Container.SPARSE_TENSORS_FIELD_NUMBER -> SPARSE_TENSOR;
            case Wire.Container.SEQUENCES_FIELD_NUMBER, Wire.Container.OPTIONALS_FIELD_NUMBER ->
                CONTAINER;
            case Wire.Container.MAPS_FIELD_NUMBER -> MAPPING;
            default -> null;
          };
      case MAPPING -> field == Wire.Mapping.VALUES_FIELD_NUMBER ? CONTAINER : null;
      case TENSOR -> field == Wire.Tensor.RAW_DATA_FIELD_NUMBER ? RAW_DATA : null;
      case RAW_DATA -> null;
    };
  }
}
