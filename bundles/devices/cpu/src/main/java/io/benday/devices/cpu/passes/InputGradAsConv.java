package io.benday.devices.cpu.passes;

import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.NodeDraft;
import io.benday.op.Window;
import io.benday.pass.Transform;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/**
 * Writes the input gradient of a convolution with stride 1 as a convolution, whose filters are
 * flipped and have their two channel axes swapped. It then gets the forward pass's methods and
 * fusions.
 */
@Component(service = Transform.class)
public final class InputGradAsConv extends CpuPass {
  private static final OpId INPUT_GRAD = OpId.benday("ConvInputGrad");

  /** With fewer pixels, rearranging the filters twice costs more than the better methods save. */
  private static final int MIN_PIXELS = 1024;

  @Override
  void rewrite(Editor editor) {
    for (Node node : editor.schedule()) {
      if (node.is(INPUT_GRAD) && editor.isFreeFloat(node) && editor.hasBuiltIn("Conv", "Slice")) {
        Shape x = node.output(0).shape();
        if (x.size() / x.dim(1) >= MIN_PIXELS) {
          convert(editor, node, x, node.input(1).shape());
        }
      }
    }
  }

  private static void convert(Editor editor, Node node, Shape x, Shape w) {
    Window window =
        Window.of(node.attributes(), x.slice(2, x.rank()).dims(), w.slice(2, w.rank()).dims());
    int rank = window.rank();
    long[] pads = new long[2 * rank];
    long[] dilations = new long[rank];
    for (int axis = 0; axis < rank; axis++) {
      long reach = (window.kernel(axis) - 1) * window.dilation(axis);
      pads[axis] = reach - window.padBefore(axis);
      pads[rank + axis] = reach - window.padAfter(axis);
      dilations[axis] = window.dilation(axis);
      if (window.stride(axis) != 1 || pads[axis] < 0 || pads[rank + axis] < 0) {
        return;
      }
    }
    Emitter emitter = editor.emitterFor(node);
    long groups = node.attributes().getInt("group", 1);
    Value grouped =
        emitter.reshape(node.input(1), groups, w.dim(0) / groups, w.dim(1), w.size(2, w.rank()));
    Value backwards = emitter.longs(-1);
    // Reversing the flattened taps flips every spatial axis.
    Value flipped =
        emitter.apply(
            "Slice",
            grouped,
            backwards,
            emitter.longs(Long.MIN_VALUE),
            emitter.longs(3),
            backwards);
    Value filters =
        emitter.reshape(
            emitter.transpose(flipped, 0, 2, 1, 3),
            w.withDim(0, x.dim(1)).withDim(1, w.dim(0) / groups).dims());
    NodeDraft conv =
        emitter
            .op("Conv", node.input(0), filters)
            .with("group", groups)
            .with("pads", pads)
            .with("dilations", dilations);
    editor.replace(node, emitter, conv.output());
  }
}
