package dev.yarnmend.rules;

import com.google.auto.value.AutoValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A rule's page. */
@AutoValue
public abstract class Doc {
  /** What it finds, in one sentence. */
  public abstract String what();

  /** Why that is bad. */
  public abstract String why();

  /** Literal pieces of the error text that people meet in logs and search for. */
  public abstract List<String> symptoms();

  /** What the fix does, and how safe it is. */
  public abstract String fix();

  /** Why its safe fix cannot hurt, in one sentence; empty for a rule that gives none. */
  public abstract String safeBecause();

  /** Where the behaviour was seen or is documented. */
  public abstract String source();

  /** Ticket ids that {@code explain} takes for this rule. */
  public abstract List<String> tickets();

  /** A configuration with the fault. The page shows what the rule really says about it. */
  public abstract Example example();

  public static Builder of(String what) {
    return new AutoValue_Doc.Builder()
        .what(what)
        .safeBecause("")
        .symptoms(Collections.emptyList())
        .tickets(Collections.emptyList());
  }

  /** Collects a page. */
  @AutoValue.Builder
  public abstract static class Builder {
    abstract Builder what(String what);

    public abstract Builder why(String why);

    abstract Builder symptoms(List<String> symptoms);

    public final Builder symptom(String... texts) {
      return symptoms(Arrays.asList(texts));
    }

    public abstract Builder fix(String fix);

    public abstract Builder safeBecause(String sentence);

    public abstract Builder source(String source);

    abstract Builder tickets(List<String> tickets);

    public final Builder ticket(String... ids) {
      return tickets(Arrays.asList(ids));
    }

    public abstract Builder example(Example example);

    public abstract Doc build();

    /** Ends the page with its example. */
    public final Doc shownBy(Example example) {
      return example(example).build();
    }
  }
}
