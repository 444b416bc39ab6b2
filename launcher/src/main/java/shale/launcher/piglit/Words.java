package shale.launcher.piglit;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import shale.ir.api.type.BaseType;
import shale.launcher.run.Pictures;
import shale.launcher.run.Scalars;

/** A cursor over the words of one line of a test. Parentheses and commas only separate, and {@code #} ends it. */
final class Words {
    private final int line;
    private final List<String> words = new ArrayList<>();
    private int next;

    Words(int line, String text) {
        this.line = line;
        int comment = text.indexOf('#');
        StringTokenizer tokens = new StringTokenizer(comment < 0 ? text : text.substring(0, comment), " \t(),;");
        while (tokens.hasMoreTokens()) {
            words.add(tokens.nextToken());
        }
    }

    int line() {
        return line;
    }

    boolean hasNext() {
        return next < words.size();
    }

    /** Moves past these words if they come next. */
    boolean accept(String... expected) {
        int end = next + expected.length;
        boolean found = end <= words.size() && words.subList(next, end).equals(List.of(expected));
        next = found ? end : next;
        return found;
    }

    String word() {
        if (!hasNext()) {
            throw TestStop.fail("'" + this + "' ends too soon");
        }
        return words.get(next++);
    }

    List<String> rest() {
        List<String> rest = List.copyOf(words.subList(next, words.size()));
        next = words.size();
        return rest;
    }

    int integer() {
        return (int) Scalars.parse(word(), BaseType.INT, Integer.SIZE);
    }

    /** Reads a size, a count or an index. */
    int natural(int maximum) {
        int value = integer();
        if (value < 0 || value > maximum) {
            throw TestStop.fail(value + " is not between 0 and " + maximum);
        }
        return value;
    }

    /** Reads the width or height of an image. */
    int side() {
        return Math.max(natural(Pictures.MAXIMUM_SIDE), 1);
    }

    float number() {
        return Float.intBitsToFloat((int) Scalars.parse(word(), BaseType.FLOAT, Float.SIZE));
    }

    float[] numbers(int count) {
        float[] numbers = new float[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = number();
        }
        return numbers;
    }

    @Override
    public String toString() {
        return String.join(" ", words);
    }
}
