package dev.yarnmend.testing;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The members of compiled classes that another program can link to, one line each. */
public final class Signatures {
  private Signatures() {}

  /** Whether a program outside its package can name the type. */
  public static boolean isVisible(Class<?> type) {
    return isVisible(type.getModifiers())
        && !type.isSynthetic()
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  /**
   * The type with its supertypes and members, inherited ones too. A line is present only while the
   * use that it stands for still links.
   */
  public static Set<String> of(Class<?> type) {
    Set<String> lines =
        new TreeSet<>(Set.of(type.isInterface() ? "interface" : type.isEnum() ? "enum" : "class"));
    if (!type.isInterface() && !Modifier.isFinal(type.getModifiers()) && !type.isEnum()) {
      lines.add("extensible");
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      add(lines, constructor, "new" + names(constructor.getGenericParameterTypes()));
    }
    collect(type, lines);
    return lines.stream()
        .map(
            line ->
                (type.getName() + " " + line)
                    .replaceAll("\\b(dev\\.yarnmend|java\\.lang|java\\.util)\\.", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static void collect(Class<?> type, Set<String> lines) {
    for (Method method : type.getDeclaredMethods()) {
      add(
          lines,
          method,
          method.getName()
              + names(method.getGenericParameterTypes())
              + ": "
              + method.getGenericReturnType().getTypeName());
    }
    for (Field field : type.getDeclaredFields()) {
      add(lines, field, field.getName() + ": " + field.getGenericType().getTypeName());
    }
    Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .filter(parent -> parent != Object.class && parent != Enum.class)
        .forEach(
            parent -> {
              lines.add("is " + parent.getName());
              if (parent.getName().startsWith("dev.yarnmend.")) {
                collect(parent, lines);
              }
            });
  }

  private static void add(Set<String> lines, Member member, String text) {
    if (isVisible(member.getModifiers()) && !member.isSynthetic()) {
      lines.add((Modifier.isStatic(member.getModifiers()) ? "static " : "") + text);
    }
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(Type::getTypeName).collect(Collectors.joining(", ", "(", ")"));
  }

  /** The methods that an implementation of this interface must have. */
  public static Set<String> duties(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(method -> type.isInterface() && Modifier.isAbstract(method.getModifiers()))
        .map(
            method ->
                type.getName().replace("dev.yarnmend.", "")
                    + " requires "
                    + method.getName()
                    + "/"
                    + method.getParameterCount())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
