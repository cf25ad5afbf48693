install_subdir('knightwalk', install_dir: get_option('includedir'))
