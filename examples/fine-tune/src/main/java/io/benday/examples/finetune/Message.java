package io.benday.examples.finetune;

import static io.benday.examples.finetune.Topic.ACCOUNT;
import static io.benday.examples.finetune.Topic.BILLING;
import static io.benday.examples.finetune.Topic.DEFECT;
import static io.benday.examples.finetune.Topic.DELIVERY;

import java.util.List;

/** A sentence with its label. Those here are model-written and model-labelled. */
record Message(Topic topic, String text) {
  static final List<Message> TRAINING =
      List.of(
          new Message(BILLING, "I was charged twice for one order."),
          new Message(BILLING, "Please send me an invoice with the tax shown."),
          new Message(BILLING, "My refund has not reached my card."),
          new Message(BILLING, "The discount code was not taken off the total."),
          new Message(BILLING, "Can I pay by bank transfer?"),
          new Message(BILLING, "Why did the monthly fee go up?"),
          new Message(BILLING, "My card was declined at the checkout."),
          new Message(BILLING, "The receipt shows the wrong amount."),
          new Message(BILLING, "I would like to pay in instalments."),
          new Message(DELIVERY, "My parcel is a week late."),
          new Message(DELIVERY, "The tracking page has not changed since Monday."),
          new Message(DELIVERY, "Do you ship to the islands?"),
          new Message(DELIVERY, "The courier left the box at another house."),
          new Message(DELIVERY, "Can it arrive before the weekend?"),
          new Message(DELIVERY, "I was out when the driver came."),
          new Message(DELIVERY, "Only one of my two packages turned up."),
          new Message(DELIVERY, "Please send it to my office instead."),
          new Message(DELIVERY, "When will my order leave the warehouse?"),
          new Message(ACCOUNT, "I forgot my password."),
          new Message(ACCOUNT, "The sign-in code never reaches my phone."),
          new Message(ACCOUNT, "How do I change my email address?"),
          new Message(ACCOUNT, "Please delete my profile and all my data."),
          new Message(ACCOUNT, "Someone else has logged in as me."),
          new Message(ACCOUNT, "I am locked out after three tries."),
          new Message(ACCOUNT, "Can I pick a different user name?"),
          new Message(ACCOUNT, "The link to confirm my registration has expired."),
          new Message(ACCOUNT, "I have two accounts and want to merge them."),
          new Message(DEFECT, "The kettle leaks from the bottom."),
          new Message(DEFECT, "The screen went black after two days."),
          new Message(DEFECT, "One leg of the chair is cracked."),
          new Message(DEFECT, "The battery will not hold a charge."),
          new Message(DEFECT, "The zip broke the first time I used it."),
          new Message(DEFECT, "The fan makes a loud grinding noise."),
          new Message(DEFECT, "No sound comes from the left speaker."),
          new Message(DEFECT, "The paint is already peeling off."),
          new Message(DEFECT, "The lamp flickers and smells of burning."));

  /** Training never sees these. */
  static final List<Message> HELD_OUT =
      List.of(
          new Message(BILLING, "You took more money than the price on the page."),
          new Message(BILLING, "There is a payment on my statement that I do not know."),
          new Message(DELIVERY, "It has been ten days and nothing has come."),
          new Message(DELIVERY, "Could the van call in the evening?"),
          new Message(ACCOUNT, "The site no longer accepts my login."),
          new Message(ACCOUNT, "How do I turn on two-step verification?"),
          new Message(DEFECT, "The handle snapped off the pan."),
          new Message(DEFECT, "My new toaster does not heat up."));

  static List<String> texts(List<Message> messages) {
    return messages.stream().map(Message::text).toList();
  }
}
