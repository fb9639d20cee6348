package io.benday.transforms.inplace;

import io.benday.ir.InPlace;
import io.benday.ir.Node;
import io.benday.op.InPlaceCapable;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.tensor.NotYetKnownException;
import java.util.ArrayList;
import java.util.List;

/** An in-place form that a node might take. */
record Proposal(Node node, InPlace form, double priority, Origin origin) {
  /** Who wants the form. The more deliberate the wish, the fewer reasons turn it down. */
  enum Origin {
    /** The op offers it. */
    OFFERED,
    /** The node's preferences name it. */
    PREFERRED,
    /** The node bore the mark before the pass. */
    MARKED
  }

  static Proposal ofMark(Node node, InPlace form) {
    return new Proposal(node, form, Double.POSITIVE_INFINITY, Origin.MARKED);
  }

  /** Returns the forms that a node's op offers and its preferences allow. */
  static List<Proposal> offeredFor(Node node, OpCatalog ops) {
    if (!(ops.definition(node) instanceof InPlaceCapable capable) || node.isDynamic()) {
      return List.of();
    }
    List<Proposal> proposals = new ArrayList<>(2);
    for (InPlaceCapable.Offer offer : offersOf(capable, node, ops)) {
      Double preferred = node.settings().inPlacePreferences().get(offer.form().name());
      double priority = preferred == null ? offer.priority() : preferred;
      if (priority > 0) {
        Origin origin = preferred == null ? Origin.OFFERED : Origin.PREFERRED;
        proposals.add(new Proposal(node, offer.form(), priority, origin));
      }
    }
    return proposals;
  }

  /** The answer is empty if it needs data that only a run has. */
  private static List<InPlaceCapable.Offer> offersOf(InPlaceCapable op, Node node, OpCatalog ops) {
    try {
      return ops.consult(node, () -> List.copyOf(op.inPlaceForms(Operands.of(node))));
    } catch (NotYetKnownException _) {
      return List.of();
    }
  }
}
