package dev.yarnmend.queues;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rule for placing submissions, from either the legacy or the JSON format. */
public final class PlacementRule {
  static final String USER = "%user";
  static final String PRIMARY_GROUP = "%primary_group";
  static final String SECONDARY_GROUP = "%secondary_group";
  static final String APPLICATION = "%application";
  static final String SPECIFIED = "%specified";
  static final String DEFAULT = "%default";
  static final List<String> VARIABLES =
      Arrays.asList(USER, PRIMARY_GROUP, SECONDARY_GROUP, APPLICATION, SPECIFIED, DEFAULT);

  /** What a rule matches on. */
  enum Type {
    USER,
    GROUP,
    APPLICATION
  }

  /** What it does with a match. */
  enum Action {
    PLACE,
    REJECT,
    SET_DEFAULT
  }

  /** What happens where its queue cannot be used. */
  enum Fallback {
    SKIP,
    PLACE_DEFAULT,
    REJECT
  }

  private final String key;
  private final String text;
  final Type type;

  /** Null for every user. */
  final @Nullable String matches;

  final String target;
  Action action = Action.PLACE;
  Fallback fallback = Fallback.PLACE_DEFAULT;
  boolean create = true;

  PlacementRule(String key, String text, Type type, @Nullable String matches, String target) {
    this.key = key;
    this.text = text;
    this.type = type;
    this.matches = matches;
    this.target = target;
  }

  /** The property that holds it. */
  public String key() {
    return key;
  }

  /** Whether this is a legacy rule for the name {@code *}, which is no wildcard there. */
  public boolean matchesLiteralStar() {
    return "*".equals(matches) && type != Type.APPLICATION;
  }

  /** The target without its last part; empty if it has only one. */
  String targetParent() {
    return PlacementChecks.parentOf(target).trim();
  }

  String targetLeaf() {
    return target.substring(target.lastIndexOf('.') + 1).trim();
  }

  /** A legacy rule as written; a JSON one by its number and policy. */
  @Override
  public String toString() {
    return text;
  }
}
