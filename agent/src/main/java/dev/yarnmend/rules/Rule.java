package dev.yarnmend.rules;

/** Finds one kind of fault. A rule does no I/O, keeps no state and knows no manager. */
public abstract class Rule {
  private final String id;
  private final Scope scope;

  /** The id names the fault, and never changes once released. */
  protected Rule(String id, Scope scope) {
    this.id = id;
    this.scope = scope;
  }

  public final String id() {
    return id;
  }

  public final Scope scope() {
    return scope;
  }

  /** What {@code explain} prints, and the manual's page. */
  public abstract Doc doc();

  /** Reports what is wrong in one view. */
  protected abstract void check(Context context);
}
