package io.benday.op;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.tensor.DataType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Optional;
import java.util.function.Predicate;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What is known about a node's inputs, while compiling or as it runs. Asking for more than is known
 * throws {@link NotYetKnownException}, which a definition lets pass.
 *
 * <p>Inputs count from 0. One that is left out, or fails a check, gives an {@link
 * InvalidModelException}. The checks for floats, integers and numbers refuse the {@linkplain
 * DataType#isNarrow narrow} types too.
 */
@ProviderType
public interface Operands {
  /** Returns what the graph knows about a node's inputs. */
  static Operands of(Node node) {
    return () -> node;
  }

  /** Returns the node. Take types from this object, since a dynamic node's own are not final. */
  Node node();

  /** Returns what is known of an input's type, which may be nothing. It need not be a tensor's. */
  default ValueType type(int input) {
    return node().input(input).type();
  }

  /** Returns an input's data, if it is known by now. */
  default Optional<Tensor> findKnown(int input) {
    return node().input(input).constant();
  }

  /** Returns the data of an input that the result's shape depends on. */
  default Tensor known(int input) {
    return findKnown(input).orElseThrow(() -> new NotYetKnownException("an input's data"));
  }

  /** Returns the opset whose rules the node follows. */
  default int opset() {
    return node().op().version();
  }

  /** Returns the node's attributes, without the op's defaults. */
  default Attributes attributes() {
    return node().attributes();
  }

  /** Returns the number of input positions, with those that are left out. */
  default int inputCount() {
    return node().inputCount();
  }

  /** Returns how many outputs the node has, which may be fewer than the op can give. */
  default int outputCount() {
    return node().outputs().size();
  }

  /** Returns whether an optional input is given. */
  default boolean has(int input) {
    return node().hasInput(input);
  }

  /** Returns an input's type, after checking that it is a tensor's. */
  default TensorType tensor(int input) {
    return switch (type(input)) {
      case TensorType tensor -> tensor;
      case ValueType.Unknown _ -> throw new NotYetKnownException("an input's type");
      case ValueType other -> throw mismatch(input, "a tensor", other);
    };
  }

  /** Returns the element type of an input that must be a tensor. */
  default DataType dataType(int input) {
    return tensor(input).dataType();
  }

  /**
   * Returns the shape of an input that must be a tensor. While compiling, it may be partly unknown.
   */
  default Shape shape(int input) {
    return tensor(input).shape();
  }

  /** Returns an input's type, after checking that its elements are floats. */
  default TensorType floating(int input) {
    return checked(input, DataType::isFloating, "of a floating-point type");
  }

  /** Returns an input's type, after checking that its elements are integers. */
  default TensorType integer(int input) {
    return checked(input, DataType::isInteger, "of an integer type");
  }

  /** Returns an input's type, after checking that its elements are numbers. */
  default TensorType numeric(int input) {
    return checked(input, DataType::isNumeric, "of a numeric type");
  }

  /** Returns an input's type, after checking that its elements are of the given type. */
  default TensorType typed(int input, DataType expected) {
    TensorType type = tensor(input);
    if (type.dataType() != expected) {
      throw mismatch(input, "of type " + expected, type);
    }
    return type;
  }

  /** Returns an error to throw. The node's name is added to the message on its way out. */
  default InvalidModelException invalid(String problem) {
    return new InvalidModelException(problem);
  }

  private TensorType checked(int input, Predicate<DataType> allowed, String expected) {
    TensorType type = tensor(input);
    if (!allowed.test(type.dataType())) {
      throw mismatch(input, expected, type);
    }
    if (type.dataType().isNarrow()) {
      throw mismatch(input, "cast or dequantised to a wider type first", type);
    }
    return type;
  }

  private InvalidModelException mismatch(int input, String expected, ValueType found) {
    return invalid(
        "input %d ('%s') must be %s, but is %s"
            .formatted(input, node().input(input).name(), expected, found));
  }
}
