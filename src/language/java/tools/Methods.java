package harness_tools;

import com.sun.source.util.JavacTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;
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

/** Lists the methods that Driver could call, each as the fields of `Method` in entry.rs. */
final class Methods {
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
            boolean isInJdk = !elements.getModuleOf(method).isUnnamed();
            if (!isInJdk && (isStatic || hasInstances)) add(owner, method);
        }
        for (TypeElement nested : ElementFilter.typesIn(owner.getEnclosedElements())) {
            addAll(nested);
        }
    }

    private void add(TypeElement owner, ExecutableElement method) {
        List<String> erased = new ArrayList<>();
        List<Object> shapes = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            erased.add(name(parameter.asType()));
            shapes.add(shape(parameter.asType(), 0));
        }
        found.add(List.of(file, name(owner), name(method.getEnclosingElement()),
                method.getSimpleName(), String.join(",", erased), shapes,
                shape(method.getReturnType(), 0), modifiers(method), modifiers(owner)));
    }

    private static List<String> modifiers(Element element) {
        List<String> words = new ArrayList<>();
        for (Modifier modifier : element.getModifiers()) words.add(modifier.toString());
        return words;
    }

    /** How many sequences deep a type is, and the name of what is inside. */
    private List<Object> shape(TypeMirror type, int depth) {
        if (type.getKind() == TypeKind.ARRAY) {
            return shape(((ArrayType) type).getComponentType(), depth + 1);
        }
        TypeMirror object = elements.getTypeElement("java.lang.Object").asType();
        if (type.getKind() == TypeKind.WILDCARD) {
            TypeMirror bound = ((WildcardType) type).getExtendsBound();
            return shape(bound == null ? object : bound, depth);
        }
        if (type.getKind() == TypeKind.DECLARED && isSequence(type)) {
            List<? extends TypeMirror> items = ((DeclaredType) type).getTypeArguments();
            return shape(items.isEmpty() ? object : items.get(0), depth + 1);
        }
        return List.of(depth, name(type));
    }

    private boolean isSequence(TypeMirror type) {
        String name = name(type);
        if (name.equals("java.util.Iterator") || name.equals("java.util.stream.Stream")) {
            return true;
        }
        TypeMirror iterable = types.erasure(elements.getTypeElement("java.lang.Iterable").asType());
        return name.startsWith("java.") && types.isSubtype(types.erasure(type), iterable);
    }

    /** As Class.getTypeName gives it. */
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
