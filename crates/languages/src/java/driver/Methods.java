package harness_tools;

import com.sun.source.util.JavacTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Lists the methods and constructors that Driver could call, for `Method` in java/call.rs. */
final class Methods {
    private static final String OBJECT = "java.lang.Object";

    private final Elements elements;
    private final Types types;
    private final int file;
    private final List<Object> found;

    Methods(JavacTask task, int file, List<Object> found) {
        this.elements = task.getElements();
        this.types = task.getTypes();
        this.file = file;
        this.found = found;
    }

    void addAll(TypeElement owner) {
        if (owner == null) return;
        boolean hasInstances = !owner.getModifiers().contains(Modifier.ABSTRACT);
        for (ExecutableElement method : ElementFilter.methodsIn(elements.getAllMembers(owner))) {
            boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
            if ((isStatic || hasInstances) && isReachable(method)) add(owner, method);
        }
        if (hasInstances && owner.getKind() != ElementKind.ENUM) {
            for (ExecutableElement constructor : ElementFilter.constructorsIn(owner.getEnclosedElements())) {
                add(owner, constructor);
            }
        }
        for (TypeElement nested : ElementFilter.typesIn(owner.getEnclosedElements())) {
            addAll(nested);
        }
    }

    /** A class may inherit a method that the exercise asks for, as from LinkedHashMap. */
    private boolean isReachable(ExecutableElement method) {
        Element declarer = method.getEnclosingElement();
        return elements.getModuleOf(method).isUnnamed()
                || method.getModifiers().contains(Modifier.PUBLIC)
                        && declarer.getModifiers().contains(Modifier.PUBLIC)
                        && name(declarer).startsWith("java.util.");
    }

    private void add(TypeElement owner, ExecutableElement method) {
        List<String> erased = new ArrayList<>();
        List<Object> shapes = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            erased.add(name(parameter.asType()));
            shapes.add(shape(parameter.asType()));
        }
        found.add(List.of(file, name(owner), name(method.getEnclosingElement()),
                method.getSimpleName(), String.join(",", erased), shapes,
                shape(method.getReturnType()), modifiers(method), modifiers(owner)));
    }

    private static List<String> modifiers(Element element) {
        List<String> words = new ArrayList<>();
        for (Modifier modifier : element.getModifiers()) words.add(modifier.toString());
        return words;
    }

    /** Writes a type as the words that java/declared_type.rs reads. */
    private List<String> shape(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return joined("[", shape(((ArrayType) type).getComponentType()));
        }
        if (type.getKind() == TypeKind.WILDCARD) {
            TypeMirror bound = ((WildcardType) type).getExtendsBound();
            return bound == null ? List.of(OBJECT) : shape(bound);
        }
        String name = name(type);
        if (type.getKind() != TypeKind.DECLARED || !name.startsWith("java.")) return List.of(name);
        if (name.equals("java.util.Optional")) return joined("?", argument(type, 0));
        if (name.startsWith("java.util.Optional")) {
            return List.of("?", name.substring("java.util.Optional".length()).toLowerCase(Locale.ROOT));
        }
        if (isA(type, "java.util.Map")) {
            List<String> words = joined("{", argument(type, 0));
            words.addAll(argument(type, 1));
            return words;
        }
        boolean isSequence = isA(type, "java.lang.Iterable")
                || name.equals("java.util.Iterator")
                || name.equals("java.util.stream.Stream");
        return isSequence ? joined("[", argument(type, 0)) : List.of(name);
    }

    private List<String> argument(TypeMirror type, int index) {
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        return index < arguments.size() ? shape(arguments.get(index)) : List.of(OBJECT);
    }

    private static List<String> joined(String first, List<String> rest) {
        List<String> words = new ArrayList<>(List.of(first));
        words.addAll(rest);
        return words;
    }

    private boolean isA(TypeMirror type, String name) {
        return types.isSubtype(types.erasure(type), types.erasure(elements.getTypeElement(name).asType()));
    }

    /** Names a type as Class.getTypeName does. */
    private String name(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        switch (erased.getKind()) {
            case ARRAY:
                return name(((ArrayType) erased).getComponentType()) + "[]";
            case DECLARED:
                return name(types.asElement(erased));
            default:
                return erased.getKind().name().toLowerCase(Locale.ROOT);
        }
    }

    private String name(Element type) {
        return elements.getBinaryName((TypeElement) type).toString();
    }
}
