# shellcheck shell=bash
# Checks of an installed l3d's tools, docs and desktop files. They run in a folder that holds square.obj.

# check_tools PREFIX
check_tools() {
  expect_success "" "$1/bin/l3d-render" square.obj --size 64x48 -o square.png
  expect_success "" "$1/bin/l3d-view" square.obj --screen offscreen --frames 1 --size 48x32 --screenshot view.png
  expect_equal "$(identify -format '%wx%h ' square.png view.png)" "64x48 48x32 "
}

# check_opengl PREFIX: it ends by taking the library away.
check_opengl() {
  local render=("$1/bin/l3d-render" square.obj --size 64x48)
  expect_equal "$(ldd "$1/lib/libl3d.so" "${render[0]}" | grep -E 'lib(EGL|OpenGL|GL)\.')" ""
  expect_success "" "${render[@]}" -o tiled.png
  expect_success "" "${render[@]}" --rasterizer opengl -o opengl.png
  expect_success "" compare -metric AE -fuzz 2% tiled.png opengl.png null:
  expect_failure "EGL finds no driver" env __EGL_VENDOR_LIBRARY_DIRS="$PWD" "${render[@]}" --rasterizer opengl -o none.png
  rm "$1"/lib/libl3d-opengl.so*
  expect_failure "needs libl3d-opengl" "${render[@]}" --rasterizer opengl -o none.png
}

# check_docs PREFIX TREE
check_docs() {
  local tool flag
  for tool in l3d-render l3d-view l3d-new; do
    expect_success "$tool \\- " cat "$1/share/man/man1/$tool.1"
    for flag in $("$1/bin/$tool" --help | grep -oE -- '--[a-z-]+'); do
      grep -qF -- "${flag//-/\\-}" "$1/share/man/man1/$tool.1" || fail "the manual page of $tool lacks $flag"
    done
  done
  expect_success "" test -s "$1/share/doc/l3d/docs/book/figures/drawdot.png"
  expect_success "" find "$1/share/doc/l3d" -name '*.md' -exec python3 "$2/tools/scripts/book.py" links {} +
}

# thumbnail PREFIX MODEL PICTURE: runs the entry's command, as a file manager does.
thumbnail() {
  local command
  command=$(sed -n 's/^Exec=//p' "$1/share/thumbnailers/l3d.thumbnailer" | sed 's/%i/"$1"/; s/%o/"$2"/; s/%s/128/')
  sh -c "$command" thumbnailer "$2" "$3"
}

# check_desktop PREFIX
check_desktop() {
  local ending type
  expect_equal "$(desktop-file-validate "$1/share/applications/l3d-view.desktop" 2>&1)" ""
  for ending in obj stl ply off gltf glb 3mf dae zae fbx; do
    cp square.obj "model.$ending"
    type=$(XDG_DATA_DIRS=$1/share:/usr/share gio info -a standard::content-type "model.$ending" | sed -n 's/.*content-type: //p')
    expect_success "$type=l3d-view.desktop" cat "$1/share/applications/mimeinfo.cache"
    expect_success "$type;" cat "$1/share/thumbnailers/l3d.thumbnailer"
  done

  cp square.obj 'my {} model.obj'
  touch '.thumbnail{}.X1'
  expect_success "" thumbnail "$1" "$PWD/my {} model.obj" "$PWD/.thumbnail{}.X1"
  expect_equal "$(identify -format '%m %wx%h %[fx:p{0,0}.a] %[fx:p{64,64}.a]' - <'.thumbnail{}.X1')" "PNG 128x128 0 1"
  echo damaged >damaged.glb
  expect_failure "damaged.glb" thumbnail "$1" damaged.glb none
  expect_failure "" test -e none
}
