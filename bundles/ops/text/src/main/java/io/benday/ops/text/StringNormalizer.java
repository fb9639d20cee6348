package io.benday.ops.text;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Drops stop words from one row of strings and changes their case. At least "" is left. */
@Component(service = OpDefinition.class)
public final class StringNormalizer implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("StringNormalizer").since(10);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape shape = operands.typed(0, DataType.STRING).shape();
    return List.of(TensorType.inferring(DataType.STRING, () -> resultShape(operands, shape)));
  }

  private static Shape resultShape(Operands operands, Shape shape) {
    if (shape.rank() != 1 && !(shape.rank() == 2 && Shape.mayEqual(shape.dimOrUnknown(0), 1))) {
      throw operands.invalid("input 0 must be [words] or [1, words], but is " + shape);
    }
    int last = shape.rank() - 1;
    boolean keepsAll = stopWords(operands.attributes()).isEmpty() && shape.dimOrUnknown(last) > 0;
    return keepsAll ? shape : shape.withDim(last, Shape.UNKNOWN);
  }

  @Override
  public void evaluate(Invocation call) {
    Rules rules = call.prepared(Rules.class, Rules::new);
    Tensor words = call.input(0);
    String[] kept =
        LongStream.range(0, words.size())
            .mapToObj(words::getString)
            .filter(rules::keeps)
            .map(rules.changeCase)
            .toArray(String[]::new);
    Tensor row = Tensor.of(kept.length == 0 ? new String[] {""} : kept);
    call.setOutput(0, row.reshape(words.shape().withDim(words.shape().rank() - 1, row.size())));
  }

  private static List<String> stopWords(Attributes attributes) {
    return attributes.has("stopwords") ? attributes.getStrings("stopwords") : List.of();
  }

  private static final class Rules {
    private final Function<String, String> changeCase;
    private final Function<String, String> comparable;
    private final Set<String> stopWords;

    Rules(Attributes attributes) {
      // A locale is named like tr_TR.UTF-8, and only its language bears on letter case.
      String language = attributes.getString("locale", "").replaceFirst("[_.-].*", "");
      Locale locale = Locale.forLanguageTag(language);
      String action = attributes.getString("case_change_action", "NONE");
      changeCase =
          switch (action) {
            case "NONE" -> word -> word;
            case "LOWER" -> word -> word.toLowerCase(locale);
            case "UPPER" -> word -> word.toUpperCase(locale);
            default ->
                throw new InvalidModelException(
                    "attribute 'case_change_action' must be LOWER, UPPER or NONE, not " + action);
          };
      boolean exact = attributes.getFlag("is_case_sensitive", false);
      comparable = exact ? word -> word : word -> word.toLowerCase(locale);
      stopWords = stopWords(attributes).stream().map(comparable).collect(Collectors.toSet());
    }

    boolean keeps(String word) {
      return stopWords.isEmpty() || !stopWords.contains(comparable.apply(word));
    }
  }
}
