package io.benday.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Rows of text in aligned columns. */
public final class Columns {
  private final String indent;
  private final List<List<String>> rows = new ArrayList<>();
  private int[] rightAligned = {};

  public Columns(String indent) {
    this.indent = indent;
  }

  public Columns alignRight(int... columns) {
    rightAligned = columns.clone();
    return this;
  }

  public Columns row(Object... cells) {
    rows.add(Arrays.stream(cells).map(String::valueOf).toList());
    return this;
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringJoiner text = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ", indent, "");
      for (int column = 0; column < row.size(); column++) {
        line.add(pad(row.get(column), column, widths[column]));
      }
      text.add(line.toString().stripTrailing());
    }
    return text.toString();
  }

  private String pad(String cell, int column, int width) {
    String gap = " ".repeat(width - cell.length());
    return Arrays.stream(rightAligned).anyMatch(right -> right == column) ? gap + cell : cell + gap;
  }
}
