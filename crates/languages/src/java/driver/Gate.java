package harness_tools;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/**
 * Decides whether a class behaves in a Host as it does alone: it names only its own code and what
 * is Harmless, and depends on no identity hash, since those follow from all that a JVM did before.
 */
final class Gate extends TreePathScanner<Void, Void> {
    private final Trees trees;
    private final Types types;
    private final Set<Element> own;
    private boolean isAdmitted = true;

    /** `own` holds the top-level classes of the submission. */
    Gate(JavacTask task, Set<Element> own) {
        this.own = own;
        trees = Trees.instance(task);
        types = task.getTypes();
    }

    boolean admits(TypeElement type) {
        if (type == null) return true;
        TreePath path = trees.getPath(type);
        if (path == null || Harmless.isReserved(type.toString())) return false;
        try {
            scan(path, null);
        } catch (RuntimeException | StackOverflowError unforeseen) {
            return false;
        }
        return isAdmitted;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void none) {
        checkName();
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void none) {
        // An array's own members belong to no class.
        boolean isOfArray = tree.getIdentifier().contentEquals("length") || tree.getIdentifier().contentEquals("clone");
        if (!isOfArray || !(typeOf(tree.getExpression()) instanceof ArrayType)) checkName();
        return super.visitMemberSelect(tree, none);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void none) {
        checkName();
        String name = tree.getName().toString();
        // Such a reference takes its type from its use, so the type of its keys is not known.
        boolean makesTable = name.equals("<init>") && isTable(typeOf(tree.getQualifierExpression()));
        isAdmitted &= !makesTable && !isHashing(name);
        return super.visitMemberReference(tree, none);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void none) {
        checkName();
        checkKeys(trees.getTypeMirror(getCurrentPath()));
        return super.visitNewClass(tree, none);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void none) {
        ExpressionTree select = tree.getMethodSelect();
        Element method = trees.getElement(new TreePath(getCurrentPath(), select));
        if (isHashing(method.getSimpleName().toString())) {
            if (tree.getArguments().isEmpty()) {
                isAdmitted &= select instanceof MemberSelectTree
                        && isValue(typeOf(((MemberSelectTree) select).getExpression()), new HashSet<>());
            }
            boolean hashesItems = isDeclaredIn(method, "Arrays");
            for (ExpressionTree argument : isOwn(method) ? List.<ExpressionTree>of() : tree.getArguments()) {
                TypeMirror type = typeOf(argument);
                if (hashesItems && type instanceof ArrayType) type = ((ArrayType) type).getComponentType();
                isAdmitted &= isValue(type, new HashSet<>());
            }
        }
        if (method.toString().equals("toString()") && !isOwn(method) && select instanceof MemberSelectTree) {
            checkShown(((MemberSelectTree) select).getExpression());
        }
        if (List.of("valueOf(java.lang.Object)", "append(java.lang.Object)").contains(method.toString())) {
            checkShown(tree.getArguments().get(0));
        }
        if (isDeclaredIn(method, "Collectors")) {
            TypeMirror collector = trees.getTypeMirror(getCurrentPath());
            checkKeys(((DeclaredType) collector).getTypeArguments().get(2));
        }
        return super.visitMethodInvocation(tree, none);
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void none) {
        if (tree.getKind() == Tree.Kind.PLUS) {
            checkShown(tree.getLeftOperand());
            checkShown(tree.getRightOperand());
        }
        return super.visitBinary(tree, none);
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void none) {
        checkShown(tree.getExpression());
        return super.visitCompoundAssignment(tree, none);
    }

    @Override
    public Void visitClass(ClassTree tree, Void none) {
        if (tree.getExtendsClause() != null) checkKeys(typeOf(tree.getExtendsClause()));
        return super.visitClass(tree, none);
    }

    @Override
    public Void visitMethod(MethodTree tree, Void none) {
        isAdmitted &= !tree.getName().contentEquals("finalize");
        return super.visitMethod(tree, none);
    }

    /** A jump or a throw out of `finally` drops any error, that of a full stack too. */
    @Override
    public Void visitTry(TryTree tree, Void none) {
        String last = String.valueOf(tree.getFinallyBlock()).replace(".close()", "").replace(".flush()", "");
        for (String jump : List.of("return", "break", "continue", "yield", "throw", "(")) {
            isAdmitted &= !last.contains(jump);
        }
        return super.visitTry(tree, none);
    }

    /** Checks a value that becomes text, because Object's own toString shows the identity hash. */
    private void checkShown(Tree value) {
        TypeMirror type = typeOf(value);
        if (type instanceof DeclaredType) {
            Element shown = types.asElement(type);
            boolean hasText = !isOwn(shown) || !List.of("CLASS", "INTERFACE").contains(shown.getKind().name());
            for (ExecutableElement method : ElementFilter.methodsIn(shown.getEnclosedElements())) {
                hasText |= method.toString().equals("toString()");
            }
            isAdmitted &= hasText;
        }
        isAdmitted &= !(type instanceof ArrayType);
    }

    private void checkName() {
        Element named = trees.getElement(getCurrentPath());
        if (named == null || named instanceof PackageElement || isOwn(named)) return;
        Element top = outermost(named);
        String type = top.toString();
        if (named instanceof TypeElement) {
            isAdmitted &= Harmless.isClass(type) && (named == top || !type.equals("java.lang.System"));
            return;
        }
        String name = named.getSimpleName().toString();
        StringBuilder parameters = new StringBuilder();
        if (named instanceof ExecutableElement) {
            for (VariableElement parameter : ((ExecutableElement) named).getParameters()) {
                parameters.append(parameter.asType()).append(',');
            }
        }
        isAdmitted &= name.equals("class") || Harmless.isMember(type, name, parameters.toString());
    }

    private static Element outermost(Element element) {
        Element outer = element.getEnclosingElement();
        return outer == null || outer instanceof PackageElement ? element : outermost(outer);
    }

    private boolean isOwn(Element element) {
        return own.contains(outermost(element));
    }

    private TypeMirror typeOf(Tree child) {
        return trees.getTypeMirror(new TreePath(getCurrentPath(), child));
    }

    private static boolean isDeclaredIn(Element member, String type) {
        return member.getEnclosingElement().getSimpleName().contentEquals(type);
    }

    private static boolean isHashing(String method) {
        return method.equals("hash") || method.equals("hashCode") || method.equals("deepHashCode");
    }

    /** Tells whether a type is, or may be, a map or a set in the order of its keys' hashes. */
    private boolean isTable(TypeMirror type) {
        return type instanceof DeclaredType && Harmless.isTable(types.asElement(type).toString());
    }

    private void checkKeys(TypeMirror type) {
        if (!isTable(type)) return;
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        isAdmitted &= !arguments.isEmpty() && isValue(arguments.get(0), new HashSet<>());
    }

    /**
     * Tells whether a type's hash depends only on its content. `open` holds the records being
     * checked.
     */
    private boolean isValue(TypeMirror type, Set<Element> open) {
        if (!(type instanceof DeclaredType)) return type.getKind().isPrimitive();
        TypeElement element = (TypeElement) types.asElement(type);
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        boolean isValue = arguments.size() == element.getTypeParameters().size();
        for (TypeMirror argument : arguments) isValue &= isValue(argument, open);
        if (!isOwn(element)) return isValue && Harmless.isValue(element.toString());
        if (element.getKind().name().equals("RECORD")) {
            if (!open.add(element)) return isValue;
            for (VariableElement field : ElementFilter.fieldsIn(element.getEnclosedElements())) {
                isValue &= field.getModifiers().contains(Modifier.STATIC) || isValue(field.asType(), open);
            }
            return isValue;
        }
        // The body of that method is checked by this class too.
        for (ExecutableElement method : ElementFilter.methodsIn(element.getEnclosedElements())) {
            if (method.toString().equals("hashCode()")) return element.getKind() == ElementKind.CLASS;
        }
        return false;
    }
}
