package io.benday.onnx;

import com.google.protobuf.ByteString;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.onnx.wire.Wire;
import java.util.function.Function;

/** Turns attributes into their ONNX form, and back. The caller deals with subgraphs. */
final class AttributeCodec {
  private static final int UNSTATED = 0;
  private static final int FLOAT = 1;
  private static final int INT = 2;
  private static final int STRING = 3;
  private static final int TENSOR = 4;
  private static final int GRAPH = 5;
  private static final int FLOATS = 6;
  private static final int INTS = 7;
  private static final int STRINGS = 8;
  private static final int SPARSE_TENSOR = 11;
  private static final int TYPE = 13;

  private AttributeCodec() {}

  static Attribute read(
      Wire.Attribute wire, TensorReader tensors, Function<Wire.Graph, Graph> subgraphs) {
    if (!wire.getReference().isEmpty()) {
      throw new InvalidModelException(
          "it refers to a call's attribute '" + wire.getReference() + "', but is in no function");
    }
    return switch (wire.getKind() == UNSTATED ? kindByContent(wire) : wire.getKind()) {
      case FLOAT -> new Attribute.OfFloat(wire.getFloatValue());
      case INT -> new Attribute.OfInt(wire.getIntValue());
      case STRING -> new Attribute.OfString(TensorReader.text(wire.getStringValue()));
      case TENSOR -> new Attribute.OfTensor(tensors.read(wire.getTensor()));
      case SPARSE_TENSOR -> new Attribute.OfTensor(tensors.read(wire.getSparseTensor()));
      case GRAPH -> new Attribute.OfGraph(subgraphs.apply(wire.getGraph()));
      case TYPE -> new Attribute.OfType(Types.read(wire.getType()));
      case FLOATS -> new Attribute.OfFloats(wire.getFloatsList());
      case INTS -> new Attribute.OfInts(wire.getIntsList());
      case STRINGS ->
          new Attribute.OfStrings(wire.getStringsList().stream().map(TensorReader::text).toList());
      default ->
          throw new UnsupportedModelException(
              "lists of tensors, graphs or types are not supported (ONNX attribute kind %d)"
                  .formatted(wire.getKind()));
    };
  }

  /** The first ONNX files did not state the kind. */
  private static int kindByContent(Wire.Attribute wire) {
    if (wire.hasFloatValue()) {
      return FLOAT;
    } else if (wire.hasIntValue()) {
      return INT;
    } else if (wire.hasStringValue()) {
      return STRING;
    } else if (wire.hasTensor()) {
      return TENSOR;
    } else if (wire.hasGraph()) {
      return GRAPH;
    } else if (wire.getFloatsCount() > 0) {
      return FLOATS;
    }
    return wire.getStringsCount() > 0 ? STRINGS : INTS;
  }

  static Wire.Attribute write(
      String name,
      Attribute attribute,
      TensorWriter tensors,
      Function<Graph, Wire.Graph> subgraphs) {
    Wire.Attribute.Builder wire = Wire.Attribute.newBuilder().setName(name);
    switch (attribute) {
      case Attribute.OfFloat(var value) -> wire.setKind(FLOAT).setFloatValue(value);
      case Attribute.OfInt(var value) -> wire.setKind(INT).setIntValue(value);
      case Attribute.OfString(var value) ->
          wire.setKind(STRING).setStringValue(ByteString.copyFromUtf8(value));
      case Attribute.OfTensor(var value) ->
          wire.setKind(TENSOR).setTensor(tensors.write("", value));
      case Attribute.OfGraph(var value) -> wire.setKind(GRAPH).setGraph(subgraphs.apply(value));
      case Attribute.OfType(var value) -> wire.setKind(TYPE).setType(Types.write(value));
      case Attribute.OfFloats(var values) -> wire.setKind(FLOATS).addAllFloats(values);
      case Attribute.OfInts(var values) -> wire.setKind(INTS).addAllInts(values);
      case Attribute.OfStrings(var values) ->
          wire.setKind(STRINGS)
              .addAllStrings(values.stream().map(ByteString::copyFromUtf8).toList());
    }
    return wire.build();
  }
}
