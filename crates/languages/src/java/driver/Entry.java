package harness_tools;

import java.lang.reflect.Executable;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Joins what the exercise says of a function, constructor or method with what the student wrote.
 */
final class Entry {
    final List<Kind> params = new ArrayList<>();
    final Kind result;
    /** This is an index into `params`, or -1. */
    final int watched;
    final boolean raises;
    final boolean prints;

    final Class<?> owner;
    final Executable code;
    /** The student declared these types, one for each of `params`. */
    final Type[] declared;
    /** The watched argument is part of the answer. */
    final boolean modifies;

    /** java/call.rs describes `word`. */
    Entry(String descriptor, String word, Classes classes) throws ReflectiveOperationException {
        int at = 0;
        int marked = -1;
        while (descriptor.charAt(at) != '>') {
            if (descriptor.charAt(at) == '&') {
                marked = params.size();
                at++;
            }
            Kind param = new Kind(descriptor, at);
            params.add(param);
            at = param.end;
        }
        watched = marked;
        result = new Kind(descriptor, at + 1);
        raises = descriptor.indexOf('^', result.end) >= 0;
        prints = descriptor.indexOf('.', result.end) >= 0;

        String[] parts = word.split(" ", -1);
        owner = classes.load(parts[0]);
        code = classes.find(parts[1], parts[2], parts[3]);
        modifies = parts.length > 4;
        // An inner class's constructor may list the outer object first.
        Type[] all = code.getGenericParameterTypes();
        declared = Arrays.copyOfRange(all, all.length - params.size(), all.length);
    }
}
