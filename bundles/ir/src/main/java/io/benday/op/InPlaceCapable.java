package io.benday.op;

import io.benday.ir.InPlace;
import io.benday.ir.Settings;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An op whose results may share memory with its inputs. Most ops get this from {@link View}, {@link
 * Assembly} or {@link Modifier}. A form is only a mark on the node: the op's kernel stays as it is.
 */
@ConsumerType
public interface InPlaceCapable {
  /**
   * The priority of a form, unless the op or the node's {@linkplain Settings#inPlacePreferences
   * preferences} give another.
   */
  double DEFAULT_PRIORITY = 10;

  /** A form, and how early it is tried. One whose priority is not above 0 is never tried. */
  record Offer(InPlace form, double priority) {}

  /** Returns the forms that a node with static types can take, the favourite first. */
  List<Offer> inPlaceForms(Operands operands);

  /** Returns the usual name of an op's form: {@code ReluInplace} for {@code Relu}. */
  static String formName(Operands operands) {
    return operands.node().op().type() + "Inplace";
  }

  /** Offers the form that writes nothing, for a {@link View} or an {@link Assembly}. */
  static List<Offer> asView(Operands operands, double priority) {
    return List.of(new Offer(InPlace.view(formName(operands)), priority));
  }
}
