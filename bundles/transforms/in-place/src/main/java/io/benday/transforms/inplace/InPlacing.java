package io.benday.transforms.inplace;

import io.benday.ir.InPlace;
import io.benday.ir.Node;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Lets nodes share their inputs' memory. It tries each form once, by priority and then from the
 * newest node back, and keeps those that some order of the nodes makes safe.
 *
 * <p>Marks that are there already go first, even where the pass is switched off: they get the
 * constraints that they need, or are erased.
 */
@Component(service = Transform.class)
public final class InPlacing implements Transform {
  @Override
  public String name() {
    return "InPlace";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.IN_PLACE);
  }

  @Override
  public void apply(Compilation compilation) {
    List<Proposal> proposals = proposals(compilation);
    if (proposals.isEmpty()) {
      return;
    }
    Arbiter arbiter = new Arbiter(compilation.graph(), compilation.ops());
    for (Proposal proposal : proposals) {
      Node node = proposal.node();
      if (proposal.origin() == Proposal.Origin.MARKED) {
        node.setSettings(node.settings().withoutInPlace());
      }
      if (node.settings().inPlace().isEmpty() && arbiter.admit(proposal)) {
        node.setSettings(node.settings().withInPlace(proposal.form()));
      }
    }
  }

  private List<Proposal> proposals(Compilation compilation) {
    boolean enabled = compilation.patterns().isEnabled(name(), PatternLevel.DEFAULT);
    List<Proposal> proposals = new ArrayList<>();
    for (Node node : compilation.graph().nodes().reversed()) {
      Optional<InPlace> mark = node.settings().inPlace();
      if (mark.isPresent()) {
        proposals.add(Proposal.ofMark(node, mark.get()));
      } else if (enabled && !node.settings().excludedPatterns().contains(name())) {
        proposals.addAll(Proposal.offeredFor(node, compilation.ops()));
      }
    }
    proposals.sort(Comparator.comparingDouble(Proposal::priority).reversed());
    return proposals;
  }
}
